import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect } from '@jest/globals';
import { MusterlogClient, type Mission } from '#client';
import { findStack, listProcesses, stopStack } from '#launcher';
import { startScriptedModel, type ScriptedModel } from '#scripted-model';
import { temporaryHome } from '#testing';
import { startMockWeb } from '../../integration/research/mock-web.js';
import { finish, roleOf, WELL_BEHAVED, type Cast } from '../rig/scripts.js';
import { inPipe } from './terminal.js';

const PAGES = {
  '/tides': {
    title: 'Tide tables',
    paragraphs: ['High water at the old quay is at ten past six, and low water at half past noon.'],
  },
};

/** Started as a user would, by the first mission. */
async function stackLeftBy(goal: string, { home, env }: { home: string; env: NodeJS.ProcessEnv }) {
  async function cli(args: string[], more: { env?: NodeJS.ProcessEnv; cwd?: string } = {}) {
    const { exitCode, stdout, stderr } = await inPipe(args, { ...env, ...more.env }, more.cwd);
    return { exitCode, stdout, stderr };
  }
  const firstRun = await cli(['run', goal, '--detach']);
  const address = await findStack(env);
  if (!address) throw new Error(`No stack was left running: ${firstRun.stderr}`);
  return { ...address, home, env, cli, firstRun, ps: () => listProcesses(env) };
}

/** One stack and one scripted model for a whole spec file. Each mission gets its cast through its goal. */
export function useStage() {
  const casts = new Map<string, Cast>();
  let home: Awaited<ReturnType<typeof temporaryHome>>;
  const stage = {
    stack: undefined as unknown as Awaited<ReturnType<typeof stackLeftBy>>,
    web: undefined as unknown as Awaited<ReturnType<typeof startMockWeb>>,
    model: undefined as unknown as ScriptedModel,
    client: undefined as unknown as MusterlogClient,

    goal(cast: Cast = {}) {
      const goal = `Goal number ${casts.size}.`;
      casts.set(goal, cast);
      return goal;
    },

    /** Runs a command with --json, and fails unless it exits as expected with JSON alone on stdout. */
    async json(args: string[], exitCode = 0) {
      const result = await stage.stack.cli([...args, '--json']);
      expect(result).toMatchObject({ exitCode });
      return JSON.parse(result.stdout);
    },

    /** The same without --json. Gives stdout. */
    async text(args: string[], exitCode = 0) {
      const result = await stage.stack.cli(args);
      expect(result).toMatchObject({ exitCode });
      return result.stdout;
    },

    async until(id: string, reached: (mission: Mission) => unknown) {
      for await (const mission of stage.client.missions.watch(id, { signal: AbortSignal.timeout(100_000) })) {
        if (reached(mission)) return mission;
      }
      throw new Error('A watch never ends by itself.');
    },

    file(name: string, content: string | Uint8Array) {
      const file = path.join(stage.stack.home, 'user', name);
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, content);
      return file;
    },
  };

  beforeAll(async () => {
    stage.model = await startScriptedModel({
      async script(request) {
        const cast = casts.get(/Goal number \d+\./.exec(request.firstMessage)?.[0] ?? '');
        const role = roleOf(request);
        return (await cast?.[role]?.(request)) ?? WELL_BEHAVED[role](request);
      },
    });
    [home, stage.web] = await Promise.all([temporaryHome(), startMockWeb(PAGES)]);
    const env = { ...home.env, ...stage.model.env(), ...stage.web.env };
    stage.stack = await stackLeftBy(stage.goal({ leader: () => finish() }), { ...home, env });
    stage.client = new MusterlogClient(stage.stack);
    await stage.client.missions.wait(stage.stack.firstRun.stdout);
  });
  afterAll(async () => {
    await stopStack(home.env);
    await home.remove();
    await stage.web.close();
    await stage.model?.close();
    expect(stage.model.rejections).toEqual([]);
  });
  return stage;
}

export type Stage = ReturnType<typeof useStage>;
