import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eventually, startRig, type Rig } from '../rig/rig.js';
import { finish } from '../rig/scripts.js';
import { asking } from './scene.js';

const KEPT_MS = 4000;

let rig: Rig;
beforeAll(async () => {
  rig = await startRig({ env: { MUSTERLOG_RETENTION_DAYS: String(KEPT_MS / 86_400_000) } });
});
afterAll(() => rig?.stop());

test('retention erases a mission no sooner than its time after its end, and never an open one', async () => {
  const open = await rig.start(asking);
  await open.settled();
  let ending = 0;
  const { id } = await rig.start({ leader: () => ((ending = Date.now()), finish()) });

  const erasure = await eventually('it is erased', () => rig.client.replay.erasure(id));
  expect(erasure).toMatchObject({ reason: 'retention', by: { kind: 'engine' } });
  expect(Date.parse(erasure.at)).toBeGreaterThan(ending + KEPT_MS);
  expect((await Array.fromAsync(rig.client.missions.list())).map((mission) => mission.id)).toEqual([open.id]);
});

test('a write to any part of an ended mission starts its time again', async () => {
  const run = await rig.start({ leader: () => finish() });
  await run.settled();
  let written = 0;
  for (let n = 0; n < 6; n += 1) {
    written = Date.now();
    await rig.client.whiteboard.write(run.id, `note-${n}`, { text: 'Still in use.' });
    await delay(KEPT_MS / 4);
  }
  const erasure = await eventually('it is erased', () => rig.client.replay.erasure(run.id));
  expect(Date.parse(erasure.at)).toBeGreaterThan(written + KEPT_MS);
});
