// Compiles apps/ and libs/ into dist/ with swc. Only files that are newer than their output are touched,
// so it is cheap enough to run before every start. Types are checked separately, by tsc.
import { globSync } from 'node:fs';
import { copyFile, mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { buildConsole } from './build-console.js';
import { modified, replaceFile } from './build-files.js';

const root = path.resolve(import.meta.dirname, '..');
const WORKFLOW_BUNDLE = 'dist/workflow-bundle.js';

/** @param {string} source */
function outputOf(source) {
  return path.join('dist', source.replace(/\.ts$/, '.js'));
}

/** @param {string} source */
async function compile(source) {
  const output = outputOf(source);
  await mkdir(path.dirname(output), { recursive: true });
  if (!source.endsWith('.ts')) return copyFile(source, output);
  const { transformFile } = await import('@swc/core');
  await replaceFile(output, (await transformFile(source)).code);
}

async function bundleWorkflows() {
  process.noDeprecation = true; // The bundler's own dependencies warn, and nobody here can act on it.
  const { bundleWorkflowCode, DefaultLogger } = await import('@temporalio/worker');
  const workflowsPath = path.join(root, 'dist/libs/workflows/src/index.js');
  const { code } = await bundleWorkflowCode({ workflowsPath, logger: new DefaultLogger('ERROR') });
  await replaceFile(WORKFLOW_BUNDLE, code);
}

process.chdir(root);
const sources = globSync('{apps,libs}/**/src/**/*.{ts,md,yaml}', {
  exclude: ['libs/console/**', '**/*.spec.ts', '**/*.fixture.ts', '**/*.d.ts'],
});
const toolchain = Math.max(await modified('.swcrc'), await modified('node_modules/.package-lock.json'));
let workflowsChanged = toolchain;
await Promise.all(
  sources.map(async (source) => {
    const changed = Math.max(await modified(source), toolchain);
    if (source.startsWith('libs/workflows/')) workflowsChanged = Math.max(workflowsChanged, changed);
    if (changed > (await modified(outputOf(source)))) await compile(source);
  }),
);

const outputs = new Set(sources.map(outputOf));
for (const file of globSync('dist/{apps,libs}/**/*.{js,md,yaml}')) {
  if (!outputs.has(file)) await rm(file, { force: true });
}
if (workflowsChanged > (await modified(WORKFLOW_BUNDLE))) await bundleWorkflows();
await buildConsole();
