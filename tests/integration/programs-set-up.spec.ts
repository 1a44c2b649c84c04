import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { isInstalled, ROOT } from '#programs';
import { temporaryHome } from '#testing';

/** In place of the CLI: tells how it was called, and ends as its first argument says. */
const CLI = `export async function main(args) {
  const waiting = new Promise((resolve) => process.on('SIGTERM', () => resolve(43)));
  console.log(JSON.stringify({ args, cwd: process.cwd(), env: process.env }));
  if (args[0] !== 'wait') return Number(args[0]) || 0;
  const timer = setTimeout(() => {}, 60_000);
  return waiting.finally(() => clearTimeout(timer));
}`;

let checkout: Awaited<ReturnType<typeof temporaryHome>>;

function write(file: string, content: string) {
  mkdirSync(path.dirname(path.join(checkout.home, file)), { recursive: true });
  writeFileSync(path.join(checkout.home, file), content);
}

const npm = (args: string[], folder = '.') =>
  execa('npm', args, {
    cwd: path.join(checkout.home, folder),
    env: checkout.env,
    extendEnv: false,
    reject: false,
  });

/** Writes the lockfile alone, as pulling a change would. */
function dependOn(version: string) {
  write('dependency/package.json', JSON.stringify({ name: 'dependency', version }));
  const { name, type, imports, scripts } = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  const dependencies = { dependency: 'file:dependency' };
  write('package.json', JSON.stringify({ name, type, imports, scripts, dependencies }));
  const packages = {
    '': { name, dependencies },
    dependency: { version },
    'node_modules/dependency': { resolved: 'dependency', link: true },
  };
  write('package-lock.json', JSON.stringify({ name, lockfileVersion: 3, packages }));
}

/** The real scripts and set-up, in a checkout that has one local dependency and builds in no time. */
beforeAll(async () => {
  checkout = await temporaryHome();
  for (const file of ['.npmrc', 'bin', 'tools/run.js', 'libs/programs']) {
    cpSync(path.join(ROOT, file), path.join(checkout.home, file), { recursive: true });
  }
  write('cli/index.js', CLI);
  write(
    'tools/build.js',
    `import { cpSync } from 'node:fs'; console.log('built'); cpSync('cli', 'dist/libs/cli/src', { recursive: true });`,
  );
  dependOn('1.0.0');
});
afterAll(() => checkout.remove());

it('installs at first and when the lockfile changes, and keeps stdout for the command', async () => {
  const installs = async () => {
    const { stdout, stderr } = await npm(['start']);
    expect(JSON.parse(stdout).args).toEqual(['up']);
    expect(stderr).toContain('built');
    return stderr.includes('Installing packages');
  };
  expect([await installs(), await installs()]).toEqual([true, false]);
  dependOn('2.0.0');
  expect(isInstalled(checkout.home)).toBe(false);
  expect([await installs(), await installs()]).toEqual([true, false]);
});

it("passes on arguments, the user's folder and the exit code, but not npm's additions", async () => {
  const args = ['3', '--json', `it's "$HOME" *`, ''];
  const { stdout, exitCode } = await npm(['start', '--', ...args], 'libs');
  const seen = JSON.parse(stdout);
  expect({ ...seen, exitCode }).toMatchObject({ args, cwd: path.join(checkout.home, 'libs'), exitCode: 3 });
  expect(seen.env.PATH).not.toContain(path.join(checkout.home, 'node_modules'));
  expect(seen.env.npm_config_loglevel).toBeUndefined();
});

it('passes on a signal, and waits for the command to end', async () => {
  const running = npm(['start', '--', 'wait']);
  await once(running.stdout, 'data');
  process.kill(running.pid!, 'SIGTERM');
  expect((await running).exitCode).toBe(43);
});
