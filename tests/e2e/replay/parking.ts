import { expect, test } from '@jest/globals';
import { mintId, missionRef, whiteboardRef } from '#domain';
import { openDesk } from '../desk/desk.js';
import { eventually } from '../rig/rig.js';
import { asking, LOG, type Scene } from './scene.js';

const nested = (depth: number): object => (depth === 0 ? {} : { deeper: nested(depth - 1) });

export function parking(scene: Scene) {
  const waiting = async () => {
    const run = await scene.rig.start(asking);
    await run.settled();
    await eventually('its turn has been reported', async () => (await run.events('turnReported')).length > 0);
    return run;
  };
  const parkedAt = (sequence: number) =>
    eventually('the projection has parked it', async () =>
      (await scene.rig.client.replay.parked()).find(
        (one) => one.sequence === sequence && one.readers.includes('projection'),
      ),
    );
  const remove = (sequence: number) =>
    scene.withNats((manager) => manager.streams.deleteMessage(LOG, sequence, false));

  async function runInShardOf(id: string) {
    const { client, link, script } = scene.rig;
    const { shardOf } = link().bus.feed;
    let key = 0;
    while (shardOf(mintId('m', { kind: 'person', id: 'admin' }, `${id} ${key}`)) !== shardOf(id)) key += 1;
    const { goal } = script({ leader: () => asking.leader({ step: 1 }) });
    return client.missions.wait(
      (await client.missions.start({ goal }, { idempotencyKey: `${id} ${key}` })).id,
    );
  }

  test.each([
    [
      'an event of a later release',
      'newer',
      'of type "missionTeleported"',
      (next) => ({ ...next, events: [{ type: 'missionTeleported' }] }),
    ],
    [
      'a later version of an event',
      'newer',
      'version 2 of missionPaused',
      (next) => ({ ...next, events: [{ type: 'missionPaused', v: 2 }] }),
    ],
    ['a later format', 'newer', 'format 2', () => ({ format: 2 })],
    ['no JSON', 'damaged', 'not JSON', () => '\u0000 half a mess'],
    [
      'a broken chain',
      'damaged',
      'does not follow',
      (next) => ({ ...next, previous: 'f00d', events: [{ type: 'missionPaused' }] }),
    ],
    [
      'an event that fits no state',
      'damaged',
      'could not be applied',
      (next) => ({ ...next, events: [{ type: 'taskCancelled', task: 'none' }] }),
    ],
  ])(
    '%s is parked, stops only its mission, and lets it go on once it is gone',
    async (_, flaw, reason, make) => {
      const { client, link } = scene.rig;
      const run = await waiting();
      const sequence = await scene.plant(run.id, make);
      expect(await parkedAt(sequence)).toMatchObject({
        owner: run.id,
        flaw,
        reason: expect.stringContaining(reason),
      });
      expect(await client.missions.wait(run.id)).toMatchObject({
        status: 'waiting',
        reason: expect.stringContaining('is parked'),
      });
      await expect(client.missions.pause(run.id)).rejects.toMatchObject({
        code: 'conflict',
        message: expect.stringContaining(reason),
      });
      expect(await link().bus.feed.lastSequence(missionRef(run.id))).toBe(sequence);
      expect((await runInShardOf(run.id)).status).toBe('answered');
      expect(await client.replay.retryParked()).toMatchObject([
        { sequence, readers: expect.arrayContaining(['engine', 'projection']) },
      ]);

      await remove(sequence);
      expect(await client.replay.retryParked()).toEqual([]);
      expect(await client.missions.get(run.id)).toMatchObject({ status: 'waiting', reason: 'Which?' });
      await client.missions.prompt(run.id, { text: 'The first' });
      await eventually('it ends', async () => (await client.missions.get(run.id)).status === 'answered');
    },
  );

  test('a commit whose events were out of reach is taken up, with those behind it, once they are back', async () => {
    const { client, link, stack } = scene.rig;
    const { blobs } = link().bus;
    const run = await waiting();
    const content = Buffer.from(
      JSON.stringify([{ type: 'reportIssued', kind: 'progress', text: 'Found again.' }]),
    );
    const eventsBlob = await blobs.put('elsewhere', content);
    const sequence = await scene.plant(run.id, (next) => ({ ...next, events: undefined, eventsBlob }));
    await parkedAt(sequence);
    const note = { type: 'write', name: 'later', text: 'Written while it was parked.' } as const;
    await link().aggregates.whiteboards.execute(whiteboardRef(run.id), note, {
      actor: { kind: 'person', id: 'admin' },
    });

    expect((await stack.cli(['parked'])).stdout).toContain(`Message ${sequence}, of mission ${run.id}`);
    expect((await stack.cli(['parked', '--retry'])).exitCode).toBe(1);
    expect(await stack.logs('leader')).toMatch(new RegExp(`"sequence":${sequence},.*A commit is parked`));
    expect((await client.replay.check()).state).toBe('equal');

    await blobs.put(run.id, content);
    expect(await scene.json('parked', '--retry')).toEqual([]);
    expect((await scene.json('events', run.id)).slice(-2).map(({ type }) => type)).toEqual([
      'reportIssued',
      'noteWritten',
    ]);
    expect((await client.replay.check()).differences).toEqual([]);
  });

  test('a commit that MongoDB will not take is parked too, and its mission can be erased', async () => {
    const { client } = scene.rig;
    const run = await waiting();
    const events = [{ type: 'reportIssued', kind: nested(250), text: 'Deep.' }];
    const sequence = await scene.plant(run.id, (next) => ({ ...next, events }));
    expect((await parkedAt(sequence)).flaw).toBe('damaged');
    await client.replay.erase(run.id);
    await eventually('nothing is parked', async () => (await client.replay.parked()).length === 0);
  });

  test('a conversation goes on without its parked mission', async () => {
    const { client } = scene.rig;
    const desk = await openDesk(scene.rig, asking);
    await desk.say(`/mission ${desk.goal}`);
    await desk.entry('decision');
    const run = await desk.mission();
    await eventually('its turn has been reported', async () => (await run.events('turnReported')).length > 0);
    const sequence = await scene.plant(run.id, () => ({ format: 2 }));
    await parkedAt(sequence);
    expect(await desk.ask('/pause #1')).toContain('format 2');
    await desk.say(`/mission ${scene.rig.script({}).goal}`);
    await desk.entry('result', /^Mission 2 /);
    const status = await desk.ask('/status');
    expect([status.includes('Mission 1'), status.includes('Mission 2')]).toEqual([false, true]);
    await remove(sequence);
    expect(await client.replay.retryParked()).toEqual([]);
  });

  test('a message at a subject of no aggregate holds up no shard', async () => {
    const { client } = scene.rig;
    const { seq } = await scene.withNats((_, nats) => nats.publish('log.3.stray', 'Hello'));
    await eventually('it is parked', async () =>
      (await client.replay.parked()).some(({ owner }) => owner === 'log.3.stray'),
    );
    expect((await Array.fromAsync(client.missions.list())).length).toBeGreaterThan(0);
    await remove(seq);
    expect(await client.replay.retryParked()).toEqual([]);
  });
}
