import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { PROGRAMS, providePrograms, ROOT, which } from '#programs';
import { temporaryHome } from '#testing';
import { until } from './launcher-setup.js';

let folder: string;
let env: NodeJS.ProcessEnv;
let origin: string;
let files: Map<string, Buffer | string>;
let requests: string[];
let stall: boolean;
let reports: string[];
let cleanUp: () => Promise<void>;

/** A machine with no package manager, and a stand-in for the makers' download sites. */
beforeEach(async () => {
  const { home, remove } = await temporaryHome();
  folder = home;
  env = { PATH: path.join(folder, 'bin'), MUSTERLOG_CACHE: path.join(folder, "the user's cache") };
  mkdirSync(env.PATH!);
  for (const tool of ['tar', 'gzip']) symlinkSync(which(tool, process.env)!, path.join(env.PATH!, tool));
  [files, requests, reports, stall] = [new Map(), [], [], false];
  const server = createServer((request, response) => {
    requests.push(request.url!);
    const content = files.get(request.url!);
    if (!content) response.writeHead(404).end();
    else if (stall && Buffer.isBuffer(content)) response.write(content.subarray(0, 20));
    else response.end(content);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  cleanUp = () => {
    server.close().closeAllConnections();
    return remove();
  };
});
afterEach(() => cleanUp());

function script(file: string, code: string) {
  mkdirSync(path.dirname(path.resolve(folder, file)), { recursive: true });
  writeFileSync(path.resolve(folder, file), `#!/bin/sh\n${code}\n`, { mode: 0o755 });
}

/** Publishes the program on the stand-in, under its maker's own paths and in its maker's layout. */
async function publish(name: string, says: string, layout = '.') {
  const program = PROGRAMS.find((entry) => entry.name === name)!;
  const real = program.release!({ os: process.platform, arch: process.arch });
  const [archive, checksums] = [real.url, real.checksums].map((url) => new URL(url).pathname);
  const bin = layout.replace('TOP', path.basename(archive).replace(/\.(tar\.gz|tgz)$/, ''));
  for (const command of [name, ...(program.companions ?? []), 'unwanted']) {
    script(path.join('release', bin, command), `echo '${says}'`);
  }
  await execa('tar', ['-czf', '../archive', '.'], { cwd: path.join(folder, 'release') });
  const content = readFileSync(path.join(folder, 'archive'));
  const sum = createHash('sha256').update(content).digest('hex');
  files.set(archive, content);
  files.set(
    checksums,
    `${'0'.repeat(64)}  ${path.basename(archive)}.sbom\n${sum}  ${path.basename(archive)}\n`,
  );
  const release = { url: origin + archive, checksums: origin + checksums };
  return { program: { ...program, release: () => release }, release, archive, checksums };
}

const provide = (program) => providePrograms([program], env, (line) => reports.push(line));
const run = async (command, provided) => (await execa(which(command, provided)!)).stdout;
const installations = (name) => readdirSync(path.join(env.MUSTERLOG_CACHE!, 'programs', name));

function provideElsewhere({ program, release }) {
  const code = `import { providePrograms } from '#programs';
    await providePrograms([{ ...${JSON.stringify(program)}, release: () => (${JSON.stringify(release)}) }], process.env);`;
  return execa(process.execPath, ['--input-type=module', '-e', code], {
    cwd: ROOT,
    env,
    extendEnv: false,
    reject: false,
  });
}

describe("a maker's release", () => {
  it.each([
    ['node', 'v24.16.0', 'TOP/bin'],
    ['nats-server', 'nats-server: v2.11.17', 'TOP'],
    ['mongod', 'db version v8.0.34', 'TOP/bin'],
    ['temporal', 'temporal version 0.0.0-DEV (Server 1.31.0, UI 2.49.1)', '.'],
    ['rg', 'ripgrep 14.1.1', 'TOP'],
  ])('gives %s, once, and nothing else from its archive', async (name, says, layout) => {
    const { program } = await publish(name, says, layout);
    const provided = await provide(program);
    for (const command of [name, ...(program.companions ?? [])])
      expect(await run(command, provided)).toBe(says);
    expect(which('unwanted', provided)).toBeUndefined();

    [requests, reports] = [[], []];
    expect(await provide(program)).toEqual(provided);
    expect([requests, reports]).toEqual([[], []]);
  });

  it('is refused unless it matches its checksum', async () => {
    const { program, archive, checksums } = await publish('rg', 'ripgrep 14.1.1');
    files.set(archive, Buffer.concat([files.get(archive) as Buffer, Buffer.alloc(1)]));
    await expect(provide(program)).rejects.toThrow(
      /has the SHA-256 \w+, but its maker lists.*Put rg 13.0 or later on PATH/s,
    );
    files.set(checksums, '<html>Sign in to this network</html>');
    await expect(provide(program)).rejects.toThrow('does not list ripgrep');
    files.delete(checksums);
    await expect(provide(program)).rejects.toThrow('answered 404');
    expect(installations('rg')).toEqual([]);
  });

  it('is fetched once by set-ups that run together', async () => {
    const published = await publish('rg', 'ripgrep 14.1.1');
    const results = await Promise.all([1, 2, 3, 4].map(() => provideElsewhere(published)));
    expect(results.map(({ exitCode, stdout }) => [exitCode, stdout])).toEqual(Array(4).fill([0, '']));
    expect(requests.filter((url) => url === published.archive)).toHaveLength(1);
  });

  it('is fetched afresh after a set-up was killed halfway', async () => {
    const published = await publish('rg', 'ripgrep 14.1.1');
    stall = true;
    const killed = provideElsewhere(published);
    await until(() => requests.includes(published.archive));
    killed.kill('SIGKILL');
    await killed;
    stall = false;
    expect(await run('rg', await provide(published.program))).toBe('ripgrep 14.1.1');
    expect(installations('rg')).toEqual(['bin', expect.stringMatching(/^install-/)]);
  });
});

describe('the order of sources', () => {
  it.each([
    ['2.9.25', 'v2.11.17'],
    ['2.10.0', 'v2.10.0'],
  ])('with nats-server %s on PATH gives %s', async (onPath, expected) => {
    const { program } = await publish('nats-server', 'v2.11.17');
    script('bin/nats-server', `echo v${onPath}`);
    expect(await run('nats-server', await provide(program))).toBe(expected);
  });

  it('goes on from a package manager that fails to one that works', async () => {
    const { program } = await publish('rg', 'ripgrep 14.1.1');
    script('bin/micromamba', 'echo no network >&2; exit 1');
    script('keg/bin/rg', 'echo ripgrep 15.0.0');
    script(
      'bin/brew',
      `case "$*" in "install ripgrep") ;; "--prefix ripgrep") echo "${folder}/keg" ;; *) exit 1 ;; esac`,
    );
    expect(await run('rg', await provide(program))).toBe('ripgrep 15.0.0');
    expect(reports.filter((line) => line.startsWith('Fetching'))).toEqual([
      'Fetching rg from conda-forge',
      'Fetching rg from Homebrew',
    ]);
    expect(requests).toEqual([]);
  });

  it('refuses what it fetched if that is too old', async () => {
    const { program } = await publish('mongod', 'db version v7.0.1');
    await expect(provide(program)).rejects.toThrow(/7.0.1, older than 8.0.*set MONGODB_URI/s);
  });

  it('goes on without an optional program, and does not try again at the next start', async () => {
    const socat = PROGRAMS.find(({ name }) => name === 'socat');
    await provide(socat);
    await provide(socat);
    expect(reports).toEqual([expect.stringContaining('Going on without socat')]);
  });
});

it('asks a large program for its version again only when it has changed', async () => {
  const { program } = await publish('mongod', 'db version v8.0.34');
  const large = (version) =>
    script('bin/mongod', `echo >> ${folder}/asked; echo ${version}; exit\n#${'-'.repeat(2 ** 21)}`);
  large('8.0.1');
  await provide(program);
  await provide(program);
  expect(readFileSync(path.join(folder, 'asked'), 'utf8')).toHaveLength(1);
  large('7.0.10');
  expect(await run('mongod', await provide(program))).toBe('db version v8.0.34');
});
