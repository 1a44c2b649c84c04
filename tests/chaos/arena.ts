import { setMaxListeners } from 'node:events';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import pLimit from 'p-limit';
import { MusterlogClient } from '#client';
import { ROOT } from '#programs';
import { startStack } from '#testing';
import { callsRepeated, fullest, toolsRepeated } from './counts.ts';
import { drawFrom } from './draw.ts';
import { Saboteur, VICTIMS } from './faults.ts';
import { repliesIn, startModelWitness } from './model-witness.ts';
import { Person } from './person.ts';
import { PRICE, storyOf } from './stories.ts';
import { startToolWitness } from './tool-witness.ts';

export interface ArenaOptions {
  seed: number;
  leaseSeconds: number;
  /** Of the leader, worker, verifier and memory services. */
  copies: number;
  /** The share of model calls that fail. */
  modelFaults: number;
  /** Witnesses that break their word, to show that the counts can rise. */
  cheats?: { price: typeof PRICE; claimsIdempotent: boolean };
}

export type Arena = Awaited<ReturnType<typeof startArena>>;

/** A stack of its own between two witnesses, and the people whose missions it runs. */
export async function startArena({ seed, leaseSeconds, copies, modelFaults, cheats }: ArenaOptions) {
  const draw = drawFrom(seed);
  const model = await startModelWitness(draw, modelFaults, cheats?.price);
  const bank = await startToolWitness(
    ({ mission, account }) => 500 + 1500 * draw('charge', mission, account),
    cheats?.claimsIdempotent,
  );
  const closeWitnesses = () => (bank.close(), model.close());
  const services = VICTIMS.slice(0, 5).map((name) => ({
    name,
    copies: name === 'gateway' ? 1 : copies,
    entry: path.join(ROOT, 'dist/apps', name, 'src/main.js'),
  }));
  const stack = await startStack({
    env: { ...model.env, MUSTERLOG_LEASE_SECONDS: String(leaseSeconds) },
    only: { servers: ['nats', 'mongodb', 'temporal'], services },
  }).catch(async (error) => {
    await closeWitnesses();
    throw error;
  });
  const mcpServers = { bank: { url: bank.url, trusted: true } };
  await writeFile(path.join(stack.home, 'mcp.json'), JSON.stringify({ mcpServers }));
  const client = new MusterlogClient({ url: stack.url, token: stack.token, retrySeconds: 180 });
  const saboteur = new Saboteur(stack);
  const people: Person[] = [];
  const open = new Map<Person, Promise<unknown>>();
  const givingUp = new AbortController();
  setMaxListeners(0, givingUp.signal);

  /** What the log holds: the time of each recorded reply, and how often work was taken over. */
  async function readLog() {
    const seen = { replies: new Map<number, number>(), takeovers: 0, lostCalls: 0, unknownOutcomes: 0 };
    const types = ['callAnswered', 'turnClaimed', 'callFailed', 'toolFinished'];
    await pLimit(8).map(await Array.fromAsync(client.missions.list()), async ({ id }) => {
      for await (const { type, at, data } of client.missions.events(id, { types })) {
        const { reply, takeover, failure, outcome } = data as Record<
          string,
          Record<string, string> | undefined
        >;
        if (type === 'callAnswered') seen.replies.set(repliesIn(reply!.text!)[0]!, Date.parse(at));
        if (takeover) seen.takeovers += 1;
        if (failure?.kind === 'lost') seen.lostCalls += 1;
        if (outcome?.output?.includes('its outcome is unknown')) seen.unknownOutcomes += 1;
      }
    });
    return seen;
  }

  return {
    ...{ draw, stack, client, model, bank, saboteur, people, open },

    begin(this: void, number: number) {
      const person = new Person(storyOf(number), client);
      people.push(person);
      const done = person.seeThrough(givingUp.signal).catch((error: unknown) => {
        if (!givingUp.signal.aborted) person.unfinished = String(error);
      });
      open.set(
        person,
        done.finally(() => open.delete(person)),
      );
      return done;
    },

    /** A mission that is still open by now is lost. */
    async count() {
      const lost: string[] = [];
      await pLimit(8).map(people, async (person) => {
        const { number, kind } = person.story;
        const loss = await person.loss(model.heardRemark.has(number));
        if (loss) lost.push(`Mission ${number} (${kind}, ${person.id}): ${loss}`);
      });
      const log = await readLog();
      const shares = people.map(({ story, caps }) => ({
        story,
        share: fullest(model.asked, story.number, caps),
      }));
      const breaches = {
        'Missions lost': lost,
        'Unsafe tools repeated': toolsRepeated(bank.charges),
        'Recorded calls repeated': callsRepeated(model.asked, log.replies),
        Overspend: shares
          .filter(({ share }) => share > 1)
          .map(({ story, share }) => `Mission ${story.number} was billed ${share.toFixed(2)} times its cap.`),
      };
      return { breaches, log, fullestCap: Math.max(...shares.map(({ share }) => share)) };
    },

    async stop() {
      givingUp.abort();
      await saboteur.end();
      await stack.stop();
      await closeWitnesses();
    },
  };
}
