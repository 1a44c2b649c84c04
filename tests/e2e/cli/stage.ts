import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect } from '@jest/globals';
import { MusterlogClient, type Mission } from '#client';
import { startScriptedModel, type ScriptedModel } from '#scripted-model';
import { startStack, type TestStack } from '#testing';
import { roleOf, WELL_BEHAVED, type Cast } from '../rig/scripts.js';

/** One stack and one scripted model for a whole spec file. Each mission gets its cast through its goal. */
export function useStage() {
  const casts = new Map<string, Cast>();
  const stage = {
    stack: undefined as unknown as TestStack,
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

    async until(id: string, reached: (mission: Mission) => unknown) {
      for await (const mission of stage.client.missions.watch(id, { signal: AbortSignal.timeout(100_000) })) {
        if (reached(mission)) return mission;
      }
      throw new Error('A watch never ends by itself.');
    },

    file(name: string, content: string) {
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
    stage.stack = await startStack({ env: stage.model.env() });
    stage.client = new MusterlogClient(stage.stack);
  });
  afterAll(async () => {
    await stage.stack?.stop();
    await stage.model?.close();
    expect(stage.model.rejections).toEqual([]);
  });
  return stage;
}

export type Stage = ReturnType<typeof useStage>;
