import { expect, test } from '@jest/globals';
import { MongoClient } from 'mongodb';
import { eventually } from '../rig/rig.js';
import type { Scene } from './scene.js';

export function rebuild(scene: Scene) {
  test('lessons, skills, notes, files and sources come back from the log as they were', async () => {
    const client = await MongoClient.connect(scene.rig.stack.env.MONGODB_URI!);
    const everything = async () => {
      await scene.read('missions(first: 1) { nodes { id } }');
      const collections = (await client.db().collections()).filter(({ collectionName }) =>
        /_(lessons|skills|proposals|notes|files|sources)$/.test(collectionName),
      );
      const lists = collections.map(async (one) => [
        one.collectionName,
        await one.find().sort({ order: 1 }).toArray(),
      ]);
      return Object.fromEntries(await Promise.all(lists));
    };
    try {
      const live = await everything();
      expect(Object.values(live).map((list) => list.length > 0)).toEqual(Array(6).fill(true));
      await client.db().dropDatabase();
      const rebuilt = await eventually('the read models are back', async () => {
        const found = await everything();
        return Object.keys(found).length === 6 && found;
      });
      expect(rebuilt).toEqual(live);
    } finally {
      await client.close();
    }
  });
}
