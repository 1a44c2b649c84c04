import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchStack, listProcesses, type ServerName, stopStack } from '#launcher';
import { identify, ROOT } from '#programs';
import { temporaryHome } from '#testing';
import { patience } from '../patience.ts';

export const isAlive = (pid: number) => identify(pid) !== undefined;

export async function until<T>(read: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const patient = patience(); patient(); await sleep(25)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Never came true: ${read.toString()}`);
}

/** A home whose services are copies of launcher-service.mjs. Disposing of it stops whatever runs there. */
export async function testHome(roles: string[], servers: ServerName[] = []) {
  const { home, env, remove } = await temporaryHome();
  const scripts = await temporaryHome();
  const services = roles.map((name) => ({ name, entry: path.join(scripts.home, `${name}.mjs`), copies: 1 }));
  for (const { entry } of services)
    copyFileSync(path.join(ROOT, 'tests/integration/launcher-service.mjs'), entry);
  const reports: string[] = [];
  const options = { env, only: { servers, services }, report: (line: string) => void reports.push(line) };
  const pidOf = (wanted: string) => listProcesses(env).find(({ name }) => name === wanted)?.pid;
  return {
    home,
    env,
    options,
    reports,
    pidOf,
    launch: (more = {}) => launchStack({ ...options, ...more }),
    pids: () => listProcesses(env).map(({ pid }) => pid),
    record: () => JSON.parse(readFileSync(path.join(home, 'run/stack.json'), 'utf8')),
    notes(role: string) {
      const file = path.join(home, `${role}.notes`);
      return existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : [];
    },
    /** Kills it, and waits for its successor. */
    async crash(name: string) {
      const before = pidOf(name)!;
      process.kill(before, 'SIGKILL');
      await until(() => (pidOf(name) ?? before) !== before);
    },
    async [Symbol.asyncDispose]() {
      await stopStack(env);
      await Promise.all([remove(), scripts.remove()]);
    },
  };
}
