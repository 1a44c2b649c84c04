import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { test } from '@jest/globals';
import { execa } from 'execa';
import { ROOT, which } from '#programs';
import { screenAfter } from './screen.js';
import { patience } from '../../patience.ts';

export const BIN = path.join(ROOT, 'bin/musterlog.js');
export const KEYS = { enter: '\r', down: '\x1b[B', ctrlC: '\x03', ctrlD: '\x04' };

const hasScript = process.platform === 'linux' && Boolean(which('script', process.env));

export function terminalTest(name: string, body: () => Promise<void>) {
  if (hasScript) test(name, body);
  else test.skip(`${name} (needs \`script\` from util-linux)`, body);
}

export async function eventually<T>(look: () => T | Promise<T>, what: () => string) {
  for (const patient = patience(100_000); patient(); await sleep(50)) {
    const seen = await look();
    if (seen) return seen;
  }
  throw new Error(`Gave up waiting for ${what()}`);
}

/** The real CLI with no terminal. A non-zero exit is a result, not an error. */
export const inPipe = (args: string[], env: NodeJS.ProcessEnv, cwd?: string) =>
  execa(process.execPath, [BIN, ...args], { env, cwd, extendEnv: false, reject: false, input: '' });

export const testsPassIn = async (cwd: string, env: NodeJS.ProcessEnv) =>
  !(await execa(process.execPath, ['--test'], { env, cwd, extendEnv: false, reject: false })).failed;

export function isAlive(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The real CLI on a real pseudo-terminal. */
export function inTerminal(args: string[], env: NodeJS.ProcessEnv) {
  const words = [process.execPath, BIN, ...args].map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  const child = spawn('script', ['-qefc', `stty cols 120 rows 40; exec ${words.join(' ')}`, '/dev/null'], {
    env: { ...env, TERM: 'xterm', SHELL: '/bin/sh' },
  });
  let raw = '';
  let read = 0;
  child.stdout.setEncoding('utf8').on('data', (text) => (raw += text));
  const closed = once(child, 'close');
  const text = () => stripVTControlCharacters(raw);
  /** Waits for this to appear after whatever was seen last. */
  async function see(wanted: string) {
    await eventually(
      () => text().includes(wanted, read),
      () => `"${wanted}" in:\n${text().slice(-3000)}`,
    );
    read = text().indexOf(wanted, read) + wanted.length;
  }
  return {
    raw: () => raw,
    text,
    see,
    screen: () => screenAfter(raw, 120),
    type: (...keys: string[]) => void child.stdin.write(keys.join('')),
    async answer(prompt: string, ...keys: string[]) {
      await see(prompt);
      child.stdin.write(keys.join(''));
    },
    id: () => /m-[0-9a-f]+/.exec(text())![0],
    exitCode: async () => (await closed)[0],
  };
}
