import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { Objm } from '@nats-io/obj';
import { execa } from 'execa';
import { MongoClient } from 'mongodb';
import { missionRef, threadRef } from '#domain';
import { eventually } from '../rig/rig.js';
import { asking, LOG, writing, type Scene } from './scene.js';

const SECRET = 'The vault code is 4417.';

export function erasing(scene: Scene) {
  /** Every place that holds something of a mission. Old generations of read models count too. */
  async function tracesOf(id: string) {
    const { env, home } = scene.rig.stack;
    const found = [];
    await scene.withNats(async (manager, client) => {
      const { state } = await manager.streams.info(LOG, { subjects_filter: `log.*.mission.${id}.>` });
      if (state.subjects) found.push('log');
      const blobs = await (await new Objm(client).open('musterlog-blobs')).list();
      if (blobs.some(({ name }) => name.startsWith(id))) found.push('blobs');
    });
    const mongo = await MongoClient.connect(env.MONGODB_URI);
    for (const collection of await mongo.db().collections()) {
      const documents = await collection.find({ erased: { $exists: false } }).toArray();
      if (JSON.stringify(documents).includes(id)) found.push(collection.collectionName.split('_').at(-1));
    }
    await mongo.close();
    const described = (client) => client.workflow.getHandle(id).describe();
    if (await scene.withTemporal(described).catch(({ name }) => name !== 'WorkflowNotFoundError'))
      found.push('temporal');
    return [...new Set(found)].concat((await repositoriesWithTheSecret(home)).length > 0 ? 'disk' : []);
  }

  async function repositoriesWithTheSecret(home: string) {
    const { stdout: blob } = await execa('git', ['hash-object', '--stdin'], { input: SECRET });
    const files = await readdir(path.join(home, 'work'), { recursive: true });
    const repositories = files
      .filter((file) => path.basename(file) === 'HEAD')
      .map((file) => path.join(home, 'work', path.dirname(file)));
    const answers = await Promise.all(
      repositories.map((folder) =>
        execa('git', ['--git-dir', folder, 'cat-file', '-e', blob], { reject: false }),
      ),
    );
    return answers.filter(({ exitCode }) => exitCode === 0);
  }

  test('refuses an open mission, an unknown one, and a command line that has not confirmed it', async () => {
    const { id } = await scene.rig.start(asking);
    const refusal = async (...args: string[]) =>
      JSON.parse((await scene.rig.stack.cli(['erase', ...args, '--json'])).stdout).error;
    expect(await refusal(id)).toMatchObject({ code: 'usage', message: expect.stringContaining('--yes') });
    expect(await refusal(id, '--yes')).toMatchObject({
      code: 'refused',
      message: expect.stringContaining('Stop it first'),
    });
    expect(await refusal('directory', '--yes')).toMatchObject({ code: 'notFound' });
    expect((await scene.rig.client.missions.get(id)).id).toBe(id);
  });

  test('lets a schedule go on whose mission is erased before it is seen to end', async () => {
    const { client, script } = scene.rig;
    const timing = { everySeconds: 2 };
    const { goal } = script(asking);
    const { id: schedule } = await client.schedules.create({ goal }, { timing });
    const started = async () =>
      (await Array.fromAsync(client.missions.list())).filter((one) => one.goal === goal);
    const { id } = await eventually('it has fired', async () => (await started())[0]);
    await scene.rig.follow(id).settled();
    await scene.plant(id, () => 'Rubbish, so that it never ends.');
    await scene.json('erase', id, '--yes');
    await eventually('it has fired again', async () => (await started()).some((one) => one.id !== id));
    await client.schedules.delete(schedule);
  });

  test('leaves a tombstone and nothing else, lets nothing recreate the mission, and spares its neighbour', async () => {
    const { client, link, script } = scene.rig;
    const { goal } = script(writing(SECRET));
    const start = () => client.missions.start({ goal, approvePlans: true }, { idempotencyKey: 'doomed' });
    const [{ id }, spared] = await Promise.all([start(), scene.rig.start(writing('Harmless.'))]);
    const run = scene.rig.follow(id);
    await Promise.all([run.settled(), spared.settled()]);
    await client.knowledge.add({ mission: id }, 'vault.md', Buffer.from(SECRET));
    await eventually(
      'the file is read',
      async () => (await client.knowledge.search({ mission: id }, 'vault')).passages.length,
    );
    await client.replay.stateAt(id, 3);
    const [{ commit: opening }] = await link().bus.log.read(threadRef(id, 'thread-1'), 0);
    expect(await tracesOf(id)).toEqual(
      expect.arrayContaining([
        'log',
        'blobs',
        'missions',
        'commits',
        'notes',
        'files',
        'charges',
        'temporal',
        'disk',
      ]),
    );
    const watching = client.missions.watch(id)[Symbol.asyncIterator]();
    await watching.next();
    const ending = watching.next().catch((error) => error);

    const erasure = await scene.json('erase', id, '--yes');
    expect(erasure).toMatchObject({
      mission: id,
      reason: 'request',
      by: { id: 'admin' },
      finishedAt: expect.any(String),
    });
    await expect(client.missions.get(id)).rejects.toMatchObject({ code: 'NOT_FOUND' });
    expect(await ending).toMatchObject({ code: 'NOT_FOUND' });
    let traces;
    await eventually(
      () => `These are gone: ${traces}`,
      async () => (traces = await tracesOf(id)).length === 0,
    );
    expect(link().aggregates.missions.peek(missionRef(id))).toBeUndefined();

    const erased = { code: 'notFound', message: expect.stringContaining('has been erased') };
    await expect(start()).rejects.toMatchObject(erased);
    await expect(link().bus.log.append(opening, 0)).rejects.toMatchObject(erased);
    await expect(link().bus.blobs.put(id, Buffer.from(SECRET))).rejects.toMatchObject(erased);
    await expect(client.missions.prompt(id, { text: 'Come back.' })).rejects.toMatchObject({
      code: 'notFound',
    });
    expect(await scene.json('erase', id, '--yes')).toEqual(erasure);
    expect(await tracesOf(id)).toEqual([]);
    expect(await spared.files()).toEqual({ 'out.txt': 'Harmless.' });
    expect((await client.replay.check()).differences).toEqual([]);
    expect(await client.replay.parked()).toEqual([]);
  });
}
