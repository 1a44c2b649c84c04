// Each count is made to rise on a real stack, by breaking something that the guarantees rest on.
import { cp, rm } from 'node:fs/promises';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { MusterlogClient } from '#client';
import { eventually } from '../e2e/rig/rig.js';
import { startArena, type Arena } from './arena.ts';
import { callsRepeated } from './counts.ts';
import { drawFrom } from './draw.ts';
import { HARMS, planFaults, VICTIMS } from './faults.ts';
import { PRICE } from './stories.ts';

const [PLAIN, ASKS, FEW_DOLLARS, ANOTHER_PLAIN] = [0, 3, 4, 6];
let arena: Arena;
beforeAll(async () => {
  const cheats = { price: { ...PRICE, output: 2 * PRICE.output }, claimsIdempotent: true };
  arena = await startArena({ seed: 1, leaseSeconds: 2, copies: 1, modelFaults: 0, cheats });
});
afterAll(() => arena.stop());

it("counts nothing when the log falls silent during a tool, and keeps that tool's result", async () => {
  const { stack, bank, saboteur, begin, people } = arena;
  const done = begin(ASKS);
  await eventually('a charge', () => bank.charges.length);
  await saboteur.strike({ victim: 'nats', harm: 'long freeze', frozenMs: 13_000, copy: 0 });
  const { missions } = new MusterlogClient({ url: stack.url, token: stack.token, retrySeconds: 0 });
  await expect(missions.workspace(people[0]!.id!)).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  await done;
  const { breaches, log } = await arena.count();
  expect([Object.values(breaches).flat(), log.takeovers]).toEqual([[], 0]);
});

it('counts each kind of breach', async () => {
  const { stack, bank, saboteur, begin, model } = arena;
  // The tool calls itself idempotent, and the provider bills twice its price.
  const crashed = begin(PLAIN);
  await eventually('a charge', () => bank.charges.some(({ mission }) => mission === PLAIN));
  await saboteur.strike({ victim: 'worker', harm: 'kill', frozenMs: 0, copy: 0 });
  await Promise.all([crashed, begin(FEW_DOLLARS)]);
  expect((await arena.count()).breaches).toMatchObject({
    'Unsafe tools repeated': expect.arrayContaining([expect.stringMatching(/^Mission 0 charged/)]),
    Overspend: [expect.stringMatching(/^Mission 4 was billed 1\.\d+ times/)],
  });

  // The log forgets a mission that it acknowledged, and the same command then runs it anew.
  const inHome = (name: string) => path.join(stack.home, name);
  await stack.restart(() => cp(inHome('nats'), inHome('earlier'), { recursive: true }));
  await begin(ANOTHER_PLAIN);
  await stack.restart(async () => {
    for (const name of ['nats', 'mongodb']) await rm(inHome(name), { recursive: true });
    await cp(inHome('earlier'), inHome('nats'), { recursive: true });
  });
  const forgotten = (await arena.count()).breaches;
  expect(forgotten['Missions lost']).toEqual([expect.stringMatching(/^Mission 6 .*There is no mission/)]);
  expect(forgotten['Recorded calls repeated']).toEqual([]);
  await begin(ANOTHER_PLAIN);
  expect((await arena.count()).breaches['Recorded calls repeated']).toContainEqual(
    expect.stringMatching(/^Mission 6 leader mission step 0 was asked for again/),
  );
  expect([model.rejections, arena.people.flatMap(({ errors }) => errors)]).toEqual([[], []]);
}, 400_000);

it('counts a request after a recorded reply, and not one after a reply that was lost', () => {
  const asked = [10, 20, 30].map((at) => ({ mission: 0, step: 'one', at, quotes: [] }));
  expect(callsRepeated(asked, new Map([[2, 35]]))).toEqual([]);
  expect(callsRepeated(asked, new Map([[1, 25]]))).toHaveLength(1);
});

it('plans the same faults for the same seed, and each harm for each process in every 24', () => {
  const plan = (seed: number) => planFaults(drawFrom(seed), 24, 6000, 1000);
  expect(plan(1)).toEqual(plan(1));
  expect(plan(1)).not.toEqual(plan(2));
  expect(new Set(plan(1).map(({ victim, harm }) => victim + harm)).size).toBe(VICTIMS.length * HARMS.length);
  for (const { harm, frozenMs } of plan(1)) expect(frozenMs > 6000).toBe(harm === 'long freeze');
});
