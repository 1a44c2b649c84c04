import { GetTaskRequest, ListTasksRequest, TaskPushNotificationConfig, type Task } from '@a2a-js/sdk';
import { TaskNotFoundError } from '@a2a-js/sdk/errors';
import { expect, test } from '@jest/globals';
import { MusterlogClient } from '#client';
import { eventually, team } from '../rig/rig.js';
import { finish, use } from '../rig/scripts.js';
import { say, stateOf, type Scene } from './scene.js';

export function keyCases(scene: Scene) {
  const keyFor = async (name: string, role: 'viewer' | 'operator', more = {}) =>
    (await scene.rig.client.keys.create({ name, role, ...more })).secret!;
  const asking = () =>
    scene.rig.script({
      leader: ({ step }) => (step === 0 ? use('ask_user', { question: 'Well?' }) : finish()),
    }).goal;
  const pushTo = (taskId: string, id: string) =>
    TaskPushNotificationConfig.fromJSON({ taskId, id, url: `http://${scene.allowed.host}/${id}` });

  test("an agent's key gets no further by calling the API as the console", async () => {
    const token = await keyFor('robot', 'operator', { agent: true });
    const asked = (await (
      await scene.hire({ team: 'careful', token })
    ).sendMessage(say(scene.rig.script({}).goal))) as Task;
    const { missions } = new MusterlogClient({ url: scene.rig.stack.url, token, channel: 'console' });
    await expect(missions.approve(asked.id)).rejects.toThrow('A person must approve');
    await expect(missions.join(asked.id, { agent: 'expert', replaces: 'worker' })).rejects.toThrow(
      'A person must',
    );
    const asOwner = new MusterlogClient({ ...scene.rig.stack, channel: 'mcp' }).missions;
    for (const input of [{ allowedHosts: ['example.com'] }, { teamDefinition: team() }])
      await expect(asOwner.start({ goal: 'Go', ...input })).rejects.toThrow('A person must');
    await missions.stop(asked.id);
    const [started] = await scene.rig.follow(asked.id).events('missionStarted');
    expect(started!.actor).toMatchObject({ id: 'key:robot', channel: 'a2a' });
  });

  test("a key's role and teams hold over A2A, and it sees no other caller's configurations or context", async () => {
    const owner = await scene.hire();
    const { id } = (await owner.sendMessage(say(asking(), { contextId: 'ours' }))) as Task;
    await owner.createTaskPushNotificationConfig(pushTo(id, 'owners'));
    const byId = GetTaskRequest.fromJSON({ id });
    const configs = { tenant: '', taskId: id, pageSize: 0, pageToken: '' };

    const viewer = await scene.hire({ token: await keyFor('reader', 'viewer') });
    expect(stateOf(await viewer.getTask(byId))).toBe('INPUT_REQUIRED');
    expect((await viewer.listTaskPushNotificationConfig(configs)).configs).toEqual([]);
    expect((await viewer.listTasks(ListTasksRequest.fromJSON({ contextId: 'ours' }))).tasks).toEqual([]);
    await expect(viewer.sendMessage(say('Yes', { taskId: id }))).rejects.toThrow('viewer');
    await expect(viewer.cancelTask({ ...byId, metadata: undefined })).rejects.toThrow('operator');

    const token = await keyFor('outsider', 'operator', { teams: ['careful'] });
    const outsider = await scene.hire({ token });
    await expect(outsider.getTask(byId)).rejects.toBeInstanceOf(TaskNotFoundError);
    await expect(outsider.createTaskPushNotificationConfig(pushTo(id, 'spy'))).rejects.toBeInstanceOf(
      TaskNotFoundError,
    );
    await expect(outsider.sendMessage(say('Go'))).rejects.toThrow('team');
    await expect(outsider.getAgentCard()).rejects.toThrow('no team');

    const parts = [
      { text: scene.rig.script({ leader: () => finish() }).goal },
      { text: 'Notes', filename: 'notes.txt' },
    ];
    expect(
      stateOf((await (await scene.hire({ team: 'careful', token })).sendMessage(say(parts))) as Task),
    ).toBe('COMPLETED');
    await scene.rig.client.missions.stop(id);
  });

  test('a key that is revoked is pushed nothing more', async () => {
    const client = await scene.hire({ token: await keyFor('leaver', 'operator') });
    const { id } = (await client.sendMessage(say(asking()))) as Task;
    await client.createTaskPushNotificationConfig(pushTo(id, 'leaver'));
    const posts = () => scene.allowed.posts.filter(({ path }) => path === '/leaver');
    await eventually('the first notification', () => posts().length);
    await scene.rig.client.keys.revoke('leaver');
    await scene.rig.client.missions.answer(id, { text: 'Yes' });
    const givenUp = new RegExp(`"mission":"${id}".*"givenUp":true`);
    await eventually('the end of it', async () => givenUp.test(await scene.rig.stack.logs('gateway')));
    expect(posts()).toHaveLength(1);
  });
}
