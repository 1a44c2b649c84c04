import { expect, test } from '@jest/globals';
import { MongoClient } from 'mongodb';
import { eventually } from '../rig/rig.js';
import type { Scene } from './scene.js';

export function rebuildsAlike(scene: Scene, names: string[]) {
  test(`${names.join(', ')} come back from the log as they were`, async () => {
    const client = await MongoClient.connect(scene.rig.stack.env.MONGODB_URI!);
    const everything = async () => {
      await scene.read('missions(first: 1) { nodes { id } }');
      const collections = (await client.db().collections()).filter(({ collectionName }) =>
        names.includes(collectionName.split('_').at(-1)!),
      );
      const lists = collections.map(async (one) => [
        one.collectionName,
        await one.find().sort({ order: 1 }).toArray(),
      ]);
      return Object.fromEntries(await Promise.all(lists));
    };
    try {
      const live = await everything();
      expect(Object.values(live).map((list) => list.length > 0)).toEqual(Array(names.length).fill(true));
      await client.db().dropDatabase();
      const rebuilt = await eventually('the read models are back', async () => {
        const found = await everything();
        return Object.keys(found).length === names.length && found;
      });
      expect(rebuilt).toEqual(live);
    } finally {
      await client.close();
    }
  });
}
