import { z } from 'zod';
import { hasEnded, isHeld, progressOf, type Mission } from '#client';
import { missionId, viewOf } from './mission-view.js';
import { READS, tool, type Call } from './tool.js';

const SAID = { looked: 20, shown: 5, characters: 4000 };

async function waitFor(first: Mission, isEnough: (now: Mission) => boolean, seconds: number, call: Call) {
  const timeUp = AbortSignal.timeout(seconds * 1000);
  let mission = first;
  let told = '';
  try {
    for await (mission of call.client.missions.watch(first.id, {
      signal: AbortSignal.any([call.signal, timeUp]),
    })) {
      if (isEnough(mission)) break;
      if (told !== progressOf(mission)) await call.report((told = progressOf(mission)));
    }
  } catch (error) {
    if (!timeUp.aborted) throw error;
  }
  return mission;
}

/** What the Leader has lately written to its user, oldest first. */
async function leadersWords(id: string, { client, signal }: Call) {
  const words: { at: string; text: string }[] = [];
  let looked = 0;
  for await (const { at, text, to, report } of client.missions.conversation(id, {
    newestFirst: true,
    signal,
  })) {
    if (to === 'user' && report === null)
      words.unshift({ at, text: text.slice(0, SAID.characters).toWellFormed() });
    if ((looked += 1) === SAID.looked || words.length === SAID.shown) break;
  }
  return words;
}

export const followMission = tool({
  name: 'follow_mission',
  description:
    'Waits until a mission has ended or needs something, or until the time is up, and says how it stands. Call it again to go on waiting.',
  input: z.strictObject({
    mission: missionId,
    waitSeconds: z.number().int().min(0).max(50).default(45).describe('0 answers at once.'),
    throughWaits: z
      .boolean()
      .default(false)
      .describe('Goes on waiting while a person is being asked, until that is settled.'),
  }),
  annotations: READS,
  async run({ mission: id, waitSeconds, throughWaits }, call) {
    const first = await call.client.missions.get(id, { signal: call.signal });
    const isEnough = (now: Mission): boolean =>
      hasEnded(now) || (isHeld(now) && !(throughWaits && now.reason === first.reason));
    const mission =
      waitSeconds === 0 || isEnough(first) ? first : await waitFor(first, isEnough, waitSeconds, call);
    return { ...viewOf(mission), messages: await leadersWords(id, call) };
  },
});

export const listMissions = tool({
  name: 'list_missions',
  description: 'Lists missions, newest first.',
  input: z.strictObject({
    open: z.boolean().default(false).describe('Only those that have not ended.'),
    team: z.string().optional(),
    limit: z.number().int().min(1).max(100).default(20),
  }),
  annotations: READS,
  async run({ open, team, limit }, { client, signal }) {
    const status = open ? (['planning', 'running', 'sleeping', 'waiting', 'paused'] as const) : undefined;
    const missions = [];
    for await (const found of client.missions.list({ status: status && [...status], team, signal })) {
      const goal = found.goal.slice(0, 300).toWellFormed();
      if (
        missions.push({ mission: found.id, status: found.status, startedAt: found.startedAt, goal }) === limit
      )
        break;
    }
    return { missions };
  },
});
