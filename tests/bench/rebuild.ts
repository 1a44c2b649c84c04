// `replay --rebuild` and `--check` on a running stack, as its log doubles. One real mission is stored many times over.
import { jetstream } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { missionCommits } from '#core';
import { busSettings, readSettings } from '#platform';
import { cloneMission } from '../e2e/replay/clone-mission.ts';
import { eventually, startRig } from '../e2e/rig/rig.ts';
import { planning, submit, task, use } from '../e2e/rig/scripts.ts';

const EVENTS = [20_000, 200_000];

const cast = {
  leader: planning(...Array.from({ length: 8 }, (_, n) => task(`t${n}`))),
  worker: ({ step }) =>
    step < 5
      ? use('write_whiteboard', { name: 'notes', text: `Finding ${step}. `.repeat(20), append: true })
      : submit(),
};

const secondsOf = ({ startedAt, endedAt }) => (Date.parse(endedAt) - Date.parse(startedAt)) / 1000;

export default async function rebuild() {
  const rig = await startRig();
  const { replay } = rig.client;
  const { feed } = rig.link().bus;
  const nats = await connect(busSettings(readSettings(rig.stack.env)).connection);
  try {
    const run = await rig.start(cast);
    if ((await run.settled()).status !== 'delivered') throw new Error('The mission was not delivered.');
    const stored = await missionCommits(feed, run.id);
    const commits = stored.map(({ commit }) => commit);
    const each = commits.flatMap(({ events }) => events).length;
    const kilobytes = Math.round(stored.reduce((sum, { bytes }) => sum + bytes, 0) / 1024);
    console.log(
      `\nReplays, from the request to the end; a mission has ${each} events in ${commits.length} commits, ${kilobytes} KiB`,
    );
    let missions = 1;
    for (const events of EVENTS) {
      while (missions * each < events)
        await cloneMission(jetstream(nats), feed, commits, `m-copy-${missions++}`);

      await eventually('the live read models have caught up', () =>
        Array.fromAsync(rig.client.missions.list({ status: ['running'] })),
      );
      const check = await replay.check();
      const built = await replay.rebuild();
      if (check.state !== 'equal' || built.state !== 'switched')
        throw new Error(JSON.stringify([check, built]));
      const rate = Math.round(built.events / secondsOf(built));
      console.log(
        `  ${String(built.events).padStart(7)} events   rebuild ${secondsOf(built).toFixed(1)} s, ${rate} events/s   check ${secondsOf(check).toFixed(1)} s`,
      );
    }
  } finally {
    await nats.close();
    await rig.stop();
  }
}
