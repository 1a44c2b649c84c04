// Builds libs/console into dist/console with Vite, when its sources have changed.
import { createHash } from 'node:crypto';
import { existsSync, globSync, statSync } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, reportOnStderr } from '#programs';
import { modified, replaceFile } from './build-files.js';

const OUTPUT = 'dist/console';
const PAGE = `${OUTPUT}/index.html`;
const SCHEMA_TYPES = 'libs/console/src/api/schema-types.d.ts';
/** A tab that was opened before a build still loads that build's files. */
const KEEP_OLD_FILES_MS = 3_600_000;

async function writeSchemaTypes() {
  const { buildSchema, introspectionFromSchema } = await import('graphql');
  const { minifyIntrospection, outputIntrospectionFile } = await import('gql.tada/internal');
  const schema = introspectionFromSchema(buildSchema(await readFile('schema.graphql', 'utf8')));
  const options = { fileType: '.d.ts', shouldPreprocess: true };
  await replaceFile(SCHEMA_TYPES, outputIntrospectionFile(minifyIntrospection(schema), options));
}

function fingerprint() {
  const sources = globSync('libs/console/**/*.{html,ts,tsx,css,svg}', { exclude: ['**/*.{spec,d}.ts'] });
  const states = [...sources.sort(), 'package-lock.json', 'tools/build-console.js'].map(
    (file) => `${file} ${String(statSync(file, { throwIfNoEntry: false })?.mtimeMs)}`,
  );
  return `<!-- ${createHash('sha256').update(states.join('\n')).digest('hex').slice(0, 16)} -->`;
}

/** @param {string} stamp */
async function bundle(stamp) {
  const [{ build }, { default: react }] = await Promise.all([import('vite'), import('@vitejs/plugin-react')]);
  process.env.NODE_ENV = 'production';
  const built = await build({
    root: 'libs/console',
    configFile: false,
    envDir: false,
    logLevel: 'silent',
    plugins: [react()],
    build: {
      write: false,
      assetsInlineLimit: 0,
      reportCompressedSize: false,
      license: { fileName: 'licenses.md' },
    },
  });
  const files = new Map(
    [built]
      .flat()
      .flatMap((result) => ('output' in result ? result.output : []))
      .map((file) => [path.join(OUTPUT, file.fileName), file.type === 'chunk' ? file.code : file.source]),
  );
  // The page goes last, so a running gateway never names a file that is not there yet.
  for (const [file, content] of files) if (file !== PAGE) await replaceFile(file, content);
  await replaceFile(PAGE, `${String(files.get(PAGE))}${stamp}\n`);
  for (const file of globSync(`${OUTPUT}/assets/*`)) {
    if (Date.now() - (await modified(file)) > KEEP_OLD_FILES_MS) await rm(file, { force: true });
  }
}

/** Outside CI, a console that does not build leaves the previous one in place, and the rest usable. */
export async function buildConsole() {
  await mkdir(`${OUTPUT}/assets`, { recursive: true });
  const inputs = await Promise.all(['schema.graphql', 'package-lock.json'].map(modified));
  const stamp = fingerprint();
  try {
    if (Math.max(...inputs) > (await modified(SCHEMA_TYPES))) await writeSchemaTypes();
    if ((await readFile(PAGE, 'utf8').catch(() => '')).includes(stamp)) return;
    await bundle(stamp);
  } catch (error) {
    const fatal = Boolean(process.env.CI) || !existsSync(PAGE);
    reportOnStderr(
      `The console does not build${fatal ? '' : ', so the previous one stays'}: ${messageOf(error)}`,
    );
    if (fatal) process.exitCode = 1;
  }
}
