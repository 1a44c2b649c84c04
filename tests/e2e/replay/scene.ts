import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { Client, Connection } from '@temporalio/client';
import { missionRef } from '#domain';
import type { Rig } from '../rig/rig.js';
import { planning, submit, task, use } from '../rig/scripts.js';
import { busSettings, readSettings } from '#platform';

export const LOG = 'MUSTERLOG_LOG';

/** A mission with two tasks, whose Workers write this text to a file and to the whiteboard. */
export const writing = (text: string) => ({
  leader: planning(task('a'), task('b', { dependsOn: ['a'] })),
  worker: ({ step }) =>
    [
      use('write_file', { path: 'out.txt', content: text }),
      use('write_whiteboard', { name: 'found', text, append: true }),
    ][step] ?? submit(),
});

/** A mission that waits for an answer, and then ends. */
export const asking = {
  leader: ({ step }) =>
    step === 0
      ? use('ask_user', { question: 'Which?' })
      : use('finish_mission', { deliverable: 'That one.' }),
};

/** The rig, with its servers' own clients. */
export class Scene {
  rig: Rig;

  async json(...args: string[]) {
    const { stdout, stderr, exitCode } = await this.rig.stack.cli([...args, '--json']);
    if (exitCode !== 0) throw new Error(`Exit code ${exitCode}: ${stderr}${stdout}`);
    return JSON.parse(stdout);
  }

  async withNats<Result>(work: (manager, client) => Promise<Result>) {
    const connection = await connect(busSettings(readSettings(this.rig.stack.env)).connection);
    return work(await jetstreamManager(connection), jetstream(connection)).finally(() => connection.close());
  }

  async withTemporal<Result>(work: (client: Client) => Promise<Result>) {
    const connection = await Connection.connect({ address: this.rig.stack.env.TEMPORAL_ADDRESS });
    return work(new Client({ connection })).finally(() => connection.close());
  }

  /** Stores a message after a mission's own last commit, past every check. It is given what the next commit would be. */
  async plant(id: string, make: (next: object) => object | string) {
    const { log, feed } = this.rig.link().bus;
    const { commit, hash } = (await log.read(missionRef(id), 0)).at(-1);
    const made = make({
      ...commit,
      version: commit.version + 1,
      commandId: 'planted',
      cause: undefined,
      previous: hash,
    });
    const subject = `log.${feed.shardOf(id)}.mission.${id}.mission.${id}`;
    const text = typeof made === 'string' ? made : JSON.stringify(made);
    return this.withNats(async (_, client) => (await client.publish(subject, text)).seq as number);
  }
}
