import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { TaskPushNotificationConfig, type Task } from '@a2a-js/sdk';
import { expect, test } from '@jest/globals';
import { eventually } from '../rig/rig.js';
import { finish, use } from '../rig/scripts.js';
import { say, type Scene } from './scene.js';

const CREDENTIALS = 'secret-of-the-receiver';

/** Every byte that NATS has stored, in the log and beside it. */
export async function storedBytes({ rig }: Scene) {
  const entries = await readdir(path.join(rig.stack.home, 'nats'), { recursive: true, withFileTypes: true });
  const read = (file: string) => readFile(file, 'latin1').catch(() => '');
  const files = entries
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name));
  return (await Promise.all(files.map(read))).join();
}

export function pushCases(scene: Scene) {
  const asking = () =>
    scene.rig.script({
      leader: ({ step }) => (step === 0 ? use('ask_user', { question: 'Go on?' }) : finish('Pushed.')),
    }).goal;
  const told = (to: string, state: string, status = 200) =>
    eventually(`${state} at ${to}`, () =>
      scene.allowed.posts.find(
        (post) =>
          post.path === to && post.status === status && post.task.status!['state'] === `TASK_STATE_${state}`,
      ),
    );

  test('they carry the task, outlast a failing receiver and a crash, and their credentials are stored sealed', async () => {
    const { allowed } = scene;
    const authentication = { scheme: 'Bearer', credentials: CREDENTIALS };
    const taskPushNotificationConfig = { url: `http://${allowed.host}/one`, token: 'mine', authentication };
    const request = say(asking(), {}, { returnImmediately: true, taskPushNotificationConfig });
    const { id } = (await (await scene.hire()).sendMessage(request)) as Task;
    expect((await told('/one', 'INPUT_REQUIRED')).headers).toMatchObject({
      authorization: `Bearer ${CREDENTIALS}`,
      'x-a2a-notification-token': 'mine',
      'content-type': 'application/a2a+json',
    });

    allowed.status = 503;
    await scene.rig.client.missions.answer(id, { text: 'Yes' });
    await told('/one', 'COMPLETED', 503);
    await scene.crash('gateway');
    allowed.status = 200;
    expect((await told('/one', 'COMPLETED')).task).toMatchObject({
      id,
      artifacts: [{ parts: [{ text: 'Pushed.' }] }],
    });

    const stored = await storedBytes(scene);
    expect([`push.${id}`, CREDENTIALS, scene.rig.stack.token].map((text) => stored.includes(text))).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('a configuration is made, read, listed and deleted, and a deleted one is told no more', async () => {
    const client = await scene.hire({ rest: true });
    const { id: taskId } = (await client.sendMessage(say(asking()))) as Task;
    const config = (id: string) =>
      TaskPushNotificationConfig.fromJSON({ taskId, id, url: `http://${scene.allowed.host}/${id}` });
    for (const id of ['kept', 'gone']) await client.createTaskPushNotificationConfig(config(id));
    await Promise.all([told('/kept', 'INPUT_REQUIRED'), told('/gone', 'INPUT_REQUIRED')]);
    expect(await client.getTaskPushNotificationConfig(config('gone'))).toEqual(config('gone'));
    await client.deleteTaskPushNotificationConfig(config('gone'));
    await expect(client.getTaskPushNotificationConfig(config('gone'))).rejects.toThrow(
      'no push configuration',
    );
    const { configs } = await client.listTaskPushNotificationConfig({
      tenant: '',
      taskId,
      pageSize: 0,
      pageToken: '',
    });
    expect(configs).toEqual([config('kept')]);

    await client.sendMessage(say('Yes', { taskId }));
    await told('/kept', 'COMPLETED');
    expect(scene.allowed.posts.filter((post) => post.path === '/gone')).toHaveLength(1);
  });

  test('a private address that the owner has not listed is refused before a mission starts', async () => {
    const client = await scene.hire();
    const { goal, requests } = scene.rig.script({});
    const refusals: [object, string][] = [
      [{ url: `http://${scene.unlisted.host}/` }, 'MUSTERLOG_PUSH_ALLOW'],
      [{ url: `ftp://${scene.allowed.host}/` }, 'http or https'],
      [{ url: `http://${scene.allowed.host}/`, token: 'two\r\nlines' }, 'printable ASCII'],
    ];
    for (const [taskPushNotificationConfig, words] of refusals)
      await expect(client.sendMessage(say(goal, {}, { taskPushNotificationConfig }))).rejects.toThrow(words);
    const missions = await Array.fromAsync(scene.rig.client.missions.list());
    expect([missions.filter((mission) => mission.goal === goal), requests, scene.unlisted.posts]).toEqual([
      [],
      [],
      [],
    ]);
  });
}
