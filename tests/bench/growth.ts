// How storage grows with one Worker's steps, and how much of each request a provider's cache could serve.
import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { busSettings, readSettings } from '#platform';
import { EVERYONE, openArena } from './team/arena.ts';
import { TEAM_8 } from './team/workload.ts';

const lone = (steps: number) => ({ ...TEAM_8, tasks: 1, steps });

export default async function growth() {
  const arena = await openArena(EVERYONE);
  const nats = await connect(busSettings(readSettings(arena.stack.env)).connection);
  const { streams } = await jetstreamManager(nats);
  const stored = {
    // The log and the blobs.
    Musterlog: async () =>
      (await Array.fromAsync(streams.list())).reduce((sum, { state }) => sum + state.bytes, 0),
    LangGraph: () => arena.contestants.LangGraph.ask('storedBytes'),
  };
  try {
    console.log('\nBytes stored for a mission of one task, scripted model');
    for (const name of ['Musterlog', 'LangGraph'] as const) {
      const bytes = [];
      for (const steps of [1, 20, 200]) {
        const before = await stored[name]();
        await arena.run(name, lone(steps));
        bytes.push((await stored[name]()) - before);
      }
      const [, few, many] = bytes;
      console.log(
        `  ${name.padEnd(12)} 20 steps ${few}, 200 steps ${many}: ${(many / few).toFixed(1)} times`,
      );
    }
    console.log(
      "Share of a Worker's input bytes that repeat its previous request as a prefix, over 50 steps",
    );
    for (const name of EVERYONE) {
      await arena.run(name, lone(50));
      console.log(`  ${name.padEnd(12)} ${(100 * (await arena.model.ask('repeatedShare'))).toFixed(1)}%`);
    }
  } finally {
    await nats.close();
    await arena.close();
  }
}
