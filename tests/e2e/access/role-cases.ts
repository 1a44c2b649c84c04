import { beforeAll, expect, test } from '@jest/globals';
import { team } from '../rig/rig.js';
import { openDesk } from '../desk/desk.js';
import { gate } from '../rig/scripts.js';
import type { Holder, House } from './house.js';
import { bare, schemaOf } from './sweep.js';

export function roleCases(house: House) {
  let viewer: Holder, operator: Holder;
  const start = (input: object, who = operator) =>
    who.client.missions.start({ goal: house.rig.script({}).goal, approvePlans: true, ...input });
  beforeAll(async () => {
    [viewer, operator] = await Promise.all([house.key('viewer'), house.key('operator')]);
    await house.team('stewards', { permissions: [{ effect: 'allow', tool: 'change_team' }] });
  });

  async function mutationsOpenTo(who: Holder) {
    const open = [];
    for (const field of Object.values((await schemaOf(who)).getMutationType()!.getFields())) {
      const { code } = await who.post(`mutation { ${bare(field, { team: 'nobody' })} }`);
      if (code !== 'FORBIDDEN') open.push(field.name);
    }
    return open;
  }

  test('a viewer reads a mission and its files, and can change nothing', async () => {
    const { id } = await start({});
    expect((await viewer.client.missions.wait(id)).status).toBe('delivered');
    expect((await viewer.http(`/missions/${id}/workspace.tar`)).status).toBe(200);
    expect(await mutationsOpenTo(viewer)).toEqual([]);
    for (const route of [
      'PUT /workspaces/k',
      'PUT /knowledge?team=default&name=a.txt',
      'POST /images',
      'POST /skills',
    ]) {
      const [method, path] = route.split(' ');
      expect([route, (await viewer.http(path!, { method, body: 'x' })).status]).toEqual([route, 403]);
    }
    expect((await viewer.post('{ apiKeys { name } }')).code).toBe('FORBIDDEN');
  });

  test('the same holds on a socket', async () => {
    const socket = viewer.socket();
    const { value } = await socket
      .iterate({ query: 'mutation { startDemo(idempotencyKey: "k") { id } }' })
      .next();
    expect(value.errors[0].extensions.code).toBe('FORBIDDEN');
    await socket.dispose();
  });

  test('an operator configures nothing', async () => {
    const open = await mutationsOpenTo(operator);
    expect(open).toEqual(expect.arrayContaining(['startMission', 'approve', 'stop', 'createSchedule']));
    const configures =
      /Agent|Team|Member|Categor|Repositor|Provider|Model|Skill|Protocol|ApiKey|Webhook|erase(?!Note)|rebuild/;
    expect(open.filter((name) => configures.test(name))).toEqual([]);
  });

  test.each([
    [{ teamDefinition: team() }, 'give a team as a file'],
    [{ allowedHosts: ['wiki.test'] }, 'may allow hosts'],
    [{ team: 'Stewards' }, 'has the tool change_team'],
  ])("an operator's mission or schedule may not have %j", async (input, reason) => {
    await expect(start(input)).rejects.toThrow(reason);
    const schedule = `mutation ($input: MissionInput!) { createSchedule(idempotencyKey: "k", input: $input, timing: { everySeconds: 9000 }) { id } }`;
    expect((await operator.post(schedule, { input: { goal: 'Go.', ...input } })).errors[0].message).toContain(
      reason,
    );
  });

  test('an operator can neither steer nor fork a mission that once had such an agent', async () => {
    const { client } = house.rig;
    const held = gate();
    const { id } = await house.rig.start({ leader: held.pass });
    for (const args of ['agent: "stewards-lead"', 'agent: "stewards-worker", replaces: "stewards-lead"'])
      expect((await house.admin().command('joinMission', id, args)).refusal).toBeNull();
    for (const attempt of [
      () => operator.command('prompt', id, 'text: "Hello."'),
      () => operator.command('forkMission', id, 'position: 2'),
    ])
      await expect(attempt()).rejects.toThrow(/stewards-lead.* has the tool change_team/);
    await client.missions.stop(id);
    held.open();
  });

  test("an operator can pause and delete such an agent's schedule, but not resume it", async () => {
    const timing = { everySeconds: 9000 };
    const { id } = await house.rig.client.schedules.create(
      { goal: 'Tidy up.', team: 'stewards' },
      { timing },
    );
    await operator.client.schedules.pause(id);
    await expect(operator.client.schedules.resume(id)).rejects.toThrow('has the tool change_team');
    await operator.client.schedules.delete(id);
  });

  test('an operator can stop an agent that changes the directory, but can tell it nothing', async () => {
    const held = gate();
    const [theirs, own] = await Promise.all([
      house.rig.start({ leader: held.pass }, { team: 'stewards' }),
      house.rig.start({ leader: held.pass }),
    ]);
    for (const attempt of [
      () => operator.command('prompt', theirs.id, 'text: "Hello."'),
      () => operator.command('joinMission', own.id, 'agent: "stewards-lead"'),
      () => operator.client.lessons.add('Be brief.', { scope: 'team', owner: 'stewards' }),
      () => operator.client.lessons.add('Be brief.', { scope: 'agent', owner: 'stewards-lead' }),
      () => operator.client.knowledge.add({ team: 'stewards' }, 'a.txt', Buffer.from('Hello.')),
    ])
      await expect(attempt()).rejects.toThrow('has the tool change_team');
    const { id } = await house.rig.client.lessons.add('Write in French.');
    await expect(operator.client.lessons.edit(id, 'Write in Dutch.')).rejects.toThrow(
      "another user's lessons",
    );
    for (const { id: mission } of [theirs, own])
      expect((await operator.command('stop', mission)).refusal).toBeNull();
    held.open();
  });

  test('nor by way of a conversation, whose mission such an agent has joined', async () => {
    const held = gate();
    const desk = await openDesk(house.rig, { leader: held.pass });
    await desk.say(`/mission ${desk.goal}`);
    const { id } = await desk.mission();
    const say = () => operator.client.conversations.say(desk.id, '/status');
    await say();
    expect((await house.admin().command('joinMission', id, 'agent: "stewards-lead"')).refusal).toBeNull();
    await expect(say()).rejects.toThrow('has the tool change_team');
    await operator.command('stop', id);
    held.open();
  });
}
