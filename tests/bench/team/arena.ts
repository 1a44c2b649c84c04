// One stack, one model server, and the contestants that take turns on them.
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import { startStack } from '#testing';
import { NOTES } from '../peers/brief.ts';
import { startChild } from './child.ts';
import { callsOf, type Workload } from './workload.ts';

const MODULES = {
  Musterlog: './musterlog.ts',
  LangGraph: '../peers/langgraph.ts',
  'Agents SDK': '../peers/agents-sdk.ts',
  'Bare loop': '../peers/bare-loop.ts',
};
export type Name = keyof typeof MODULES;
export const EVERYONE = Object.keys(MODULES) as Name[];
export type Arena = Awaited<ReturnType<typeof openArena>>;

/** Lets the last contestant's writes and collections end before the next one starts. */
const REST_MS = 300;

/** No contestant compacts its conversations. */
const MUSTERLOG_PRICES = JSON.stringify({ 'compatible/scripted': { contextWindow: 1_000_000 } });

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The peers are a package of their own, so that nobody else has to install them. */
async function installPeers() {
  const cwd = path.join(import.meta.dirname, '../peers');
  if (!existsSync(path.join(cwd, 'node_modules'))) await execa('npm', ['ci'], { cwd });
}

export async function openArena(names: Name[], options: Parameters<typeof startStack>[0] = {}) {
  if (names.includes('LangGraph') || names.includes('Agents SDK')) await installPeers();
  const model = await startChild(new URL('./model-server.ts', import.meta.url));
  const modelEnv = await model.ask('env');
  const stack = await startStack({ ...options, env: { ...modelEnv, MUSTERLOG_PRICES, ...options.env } });
  const WORKSPACE = path.join(stack.home, 'benchmark');
  await mkdir(WORKSPACE);
  await writeFile(path.join(WORKSPACE, 'notes.txt'), NOTES);
  const { url: MUSTERLOG_URL, token: MUSTERLOG_TOKEN } = stack;
  const env = { ...modelEnv, MUSTERLOG_URL, MUSTERLOG_TOKEN, MONGODB_URI: stack.env.MONGODB_URI, WORKSPACE };
  const contestants = {} as Record<Name, Awaited<ReturnType<typeof startChild>>>;
  for (const name of names)
    contestants[name] = await startChild(new URL(MODULES[name], import.meta.url), env);

  return {
    stack,
    model,
    contestants,

    /** The milliseconds for `count` missions at once. It throws unless the model got exactly the workload's calls. */
    async run(name: Name, workload: Workload, count = 1): Promise<number> {
      await model.ask('play', workload);
      const before = await model.ask('calls');
      const ms = await contestants[name].ask('run', count, workload);
      await delay(REST_MS);
      const calls = ((await model.ask('calls')) - before) / count;
      if (calls !== callsOf(workload))
        throw new Error(`${name} made ${calls} calls, not ${callsOf(workload)}.`);
      return ms;
    },

    async close() {
      for (const child of [model, ...Object.values(contestants)]) child.stop();
      await stack.stop();
    },
  };
}
