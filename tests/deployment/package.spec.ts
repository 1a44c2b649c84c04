import { cp, glob, mkdir, readFile, writeFile } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { execa } from 'execa';
import typescript from 'typescript';
import { cacheFolder, providePrograms, ROOT } from '#programs';
import { startScriptedModel } from '#scripted-model';
import { temporaryHome } from '#testing';
import { roleOf, use, WELL_BEHAVED } from '../e2e/rig/scripts.js';

const INSTALL_MS = 1_200_000;
/** The oldest Node that a user may have. */
const NODE_20 = {
  name: 'node',
  companions: ['npm'],
  minimum: '20.0',
  versionPattern: /^v(20\.[\d.]+)/,
  conda: 'nodejs=20',
  brew: 'node@20',
};

const PROGRAM = `
import { MusterlogClient } from 'musterlog/client';
const client = new MusterlogClient({ url: process.argv[2] ?? '', token: process.argv[3] ?? '' });
for await (const { id } of client.missions.list()) console.log((await client.missions.wait(id)).status);
// @ts-expect-error The types are there, and know what a client has.
void client.noSuchThing;
`;

let scratch: Awaited<ReturnType<typeof temporaryHome>>;
let model: Awaited<ReturnType<typeof startScriptedModel>>;
let env: NodeJS.ProcessEnv;
const at = (...names: string[]) => path.join(scratch.home, ...names);
const run = async (cwd: string, command: string, args: string[], more = {}) =>
  (await execa(command, args, { cwd, env: { ...env, ...more }, extendEnv: false, stdin: 'ignore' })).stdout;

beforeAll(async () => {
  scratch = await temporaryHome();
  model = await startScriptedModel({
    script: (request) =>
      roleOf(request) === 'worker' && request.step === 0
        ? use('run_command', { command: 'echo installed > proof.txt' })
        : WELL_BEHAVED[roleOf(request)](request),
  });
  const { PATH } = await providePrograms([NODE_20], {
    ...scratch.env,
    MUSTERLOG_CACHE: path.join(cacheFolder(process.env), 'node-20'),
  });
  // No install script may fetch anything: neither GPU libraries, nor Node's headers for an optional add-on.
  env = { ...scratch.env, PATH, ONNXRUNTIME_NODE_INSTALL: 'skip', npm_config_nodedir: at('no-headers') };
  expect(await run(ROOT, 'node', ['--version'])).toMatch(/^v20\./);
}, INSTALL_MS);
afterAll(async () => {
  await model.close();
  await scratch.remove();
}, INSTALL_MS);

async function tarball(): Promise<string> {
  const packed = JSON.parse(await run(ROOT, 'npm', ['pack', '--json', '--pack-destination', at()]));
  expect(packed).toHaveLength(1);
  return at(packed[0].filename);
}

/** A repository of the files as they are now, committed or not. */
async function gitUrl(): Promise<string> {
  const listed = await run(ROOT, 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  const deleted = (await run(ROOT, 'git', ['ls-files', '-z', '--deleted'])).split('\0');
  for (const file of listed.split('\0').filter((name) => !deleted.includes(name)))
    await cp(path.join(ROOT, file), at('repository', file));
  const git = (...args: string[]) =>
    run(at('repository'), 'git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args]);
  await git('init');
  await git('add', '--all');
  await git('commit', '--no-gpg-sign', '--message', 'All');
  return `git+file://${at('repository')}`;
}

describe.each([
  ['tarball', tarball],
  ['git', gitUrl],
])('installed on Node 20 from %s', (name, source) => {
  const project = (...names: string[]) => at(name, ...names);
  const musterlog = async (...args: string[]) =>
    JSON.parse(
      await run(project(), project('node_modules/.bin/musterlog'), [...args, '--json'], {
        ...model.env('anthropic'),
        MUSTERLOG_HOME: at(`${name}-home`),
      }),
    );

  beforeAll(async () => {
    await mkdir(project());
    await writeFile(project('package.json'), '{ "type": "module" }');
    await run(project(), 'npm', ['install', '--no-audit', '--prefer-offline', await source()]);
  }, INSTALL_MS);

  it('holds no sources or tests, and depends on all that it imports', async () => {
    const installed = project('node_modules/musterlog');
    const manifest = JSON.parse(await readFile(path.join(installed, 'package.json'), 'utf8'));
    const declared = { ...manifest.dependencies, ...manifest.optionalDependencies };
    const files = await Array.fromAsync(
      glob('{apps,bin,libs,tests,tools,dist/{apps,libs}}/**/*.{js,ts}', { cwd: installed }),
    );
    expect(files.filter((file) => /\.ts$|^(tests|tools)\/|libs\/testing/.test(file))).toEqual([]);
    const imported = new Set<string>();
    for (const file of files) {
      const { importedFiles } = typescript.preProcessFile(await readFile(path.join(installed, file), 'utf8'));
      for (const { fileName } of importedFiles)
        if (!/^[.#]/.test(fileName) && !isBuiltin(fileName))
          imported.add(/^(@[^/]+\/)?[^/]+/.exec(fileName)![0]);
    }
    expect(imported).toContain('@nestjs/core');
    expect([...imported].filter((one) => !(one in declared))).toEqual([]);
  });

  it('delivers the demo', async () => {
    expect(await musterlog('demo')).toMatchObject({ status: 'delivered' });
  });

  it('runs a mission, serves the console, and exports a typed client', async () => {
    const { url, console: link } = await musterlog('up', '--detach');
    try {
      expect(await musterlog('run', 'Leave a proof', '--yes', '--out', project('out'))).toMatchObject({
        status: 'delivered',
      });
      expect(await readFile(project('out/proof.txt'), 'utf8')).toBe('installed\n');

      const page = await (await fetch(url, { headers: { Accept: 'text/html' } })).text();
      const assets = [...page.matchAll(/"(\/assets\/[^"]+)"/g)].map(([, asset]) => asset!);
      expect(assets.filter((asset) => asset.endsWith('.js'))).not.toEqual([]);
      for (const asset of assets) {
        const response = await fetch(url + asset);
        expect(await response.text()).toBe(
          await readFile(project('node_modules/musterlog/dist/console', asset), 'utf8'),
        );
      }

      await writeFile(project('program.ts'), PROGRAM);
      const options = [
        '--strict',
        '--module',
        'nodenext',
        '--types',
        'node',
        '--typeRoots',
        path.join(ROOT, 'node_modules/@types'),
      ];
      await run(project(), process.execPath, [
        path.join(ROOT, 'node_modules/typescript/bin/tsc'),
        ...options,
        'program.ts',
      ]);
      expect(await run(project(), 'node', ['program.js', url, link.split('#token=')[1]])).toBe('delivered');
    } finally {
      await musterlog('down');
    }
  });
});
