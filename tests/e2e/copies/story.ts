import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { beforeAll, expect } from '@jest/globals';
import { historyOf } from '#core';
import type { Run } from '../rig/rig.js';
import { allText, finish, plan, submit, task, taskOf, use, verdict, type Cast } from '../rig/scripts.js';
import { inTurn, type Scene } from '../teams/scene.js';

export const MISTAKE =
  'The greeting was shouted in capitals, which customers dislike. Keep it in lower case.';
export const CHECK = 'test -s first.txt && test -s second.txt';
const TASKS = [task('first', { checks: ['test -s first.txt'] }), task('second', { dependsOn: ['first'] })];

/** Every reply follows from the request alone, so a fork goes on as its original did unless something differs. */
export const CAST: Cast = {
  leader(request) {
    if (request.latest.includes('Checkpoint:'))
      return finish(allText(request).includes('French') ? 'Fini.' : 'Finished.');
    return inTurn(use('write_whiteboard', { name: 'style', text: 'Be brief.' }), plan(...TASKS))(request);
  },
  worker: (request) =>
    (taskOf(request) === 'first'
      ? inTurn(
          use('write_file', { path: 'first.txt', content: 'HELLO' }),
          submit('A rough try.'),
          use('run_command', { command: 'echo hello > first.txt' }),
          use('write_file', { path: 'first.txt', content: 'hello' }),
          submit('In lower case.'),
        )
      : inTurn(
          {
            ...use('write_whiteboard', { name: 'style', text: 'No capitals.', append: true }),
            thinking: 'Hm.',
          },
          use('write_file', { path: 'second.txt', content: `by ${request.format}` }),
        ))(request),
  verifier: (request) =>
    request.step === 1 && request.firstMessage.includes('A rough try.')
      ? verdict(request, 'fail', { note: MISTAKE })
      : undefined,
};

/** One delivered mission with a rejection, checks, a whiteboard and a knowledge file, and ways to copy it. */
export function storyOn(scene: Scene) {
  const story = {
    original: undefined as unknown as Run,
    team: '',

    history: (id: string) => historyOf(scene.rig.link().bus.archive, id),
    hashes: async (id: string) => (await story.history(id)).map(({ hash }) => hash),

    /** Of the first commit with such an event. */
    async positionOf(id: string, holds: (event: Record<string, never>) => unknown) {
      const index = (await story.history(id)).findIndex(({ commit }) => commit.events.some(holds));
      expect(index).toBeGreaterThanOrEqual(0);
      return index + 1;
    },

    /** Waits until the last thread has closed, after which its log is still. */
    ended: (run: Run) =>
      run.until(
        ({ ended, seats }) => ended && [...seats.values()].every(({ status }) => status === 'closed'),
      ),

    async fork(id: string, position: number, more = {}) {
      return scene.rig.follow((await scene.rig.client.copies.fork(id, { position, ...more })).id);
    },

    newFile: () => path.join(scene.rig.stack.home, `${randomUUID()}.musterlog`),

    async json(args: string[], exitCode = 0) {
      const result = await scene.rig.stack.cli([...args, '--json']);
      expect(result).toMatchObject({ exitCode });
      return JSON.parse(result.stdout);
    },

    async export(id: string) {
      const file = story.newFile();
      await writeFile(file, await scene.rig.client.copies.export(id));
      return file;
    },
  };

  beforeAll(async () => {
    const { rig } = scene;
    story.team = await scene.team('greeters');
    const { goal, requests } = rig.script(CAST);
    await rig.client.knowledge.add(
      { start: goal },
      'tides.md',
      Buffer.from('High water is at ten past six.'),
    );
    const input = { goal, team: story.team, checks: [CHECK], approvePlans: true };
    story.original = rig.follow(
      (await rig.client.missions.start(input, { idempotencyKey: goal })).id,
      requests,
    );
    expect((await story.ended(story.original)).ended!.outcome).toBe('delivered');
    await scene.files(`mission: "${story.original.id}"`);
    await scene.settledLessons(`scope: team, owner: "${story.team}"`, 1);
  });
  return story;
}

export type Story = ReturnType<typeof storyOn>;
