import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { expect, test } from '@jest/globals';
import { KEYS } from '#domain';
import { until } from '../gateway/api.js';
import { gate } from '../rig/scripts.js';
import type { House } from './house.js';

export function keyCases(house: House) {
  test('the CLI makes one, works with it and revokes it, and only its hash is kept', async () => {
    const { stack } = house.rig;
    const made = await stack.cli([
      'key',
      'create',
      'Nightly',
      '--role',
      'operator',
      '--team',
      'default',
      '--expires-in',
      '30d',
    ]);
    expect(made).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^mlk_[\da-f]{64}$/) });
    const asHolder = (...args: string[]) =>
      stack.cli(args, { env: { MUSTERLOG_URL: stack.url, MUSTERLOG_TOKEN: made.stdout } });
    expect((await asHolder('key', 'whoami')).stdout).toBe('key:nightly: operator of default');

    const notes = `${stack.home}/notes.txt`;
    await writeFile(notes, 'The quay opens at six.');
    const run = await asHolder('run', house.rig.script({}).goal, '--file', notes, '--yes', '--json');
    expect(run).toMatchObject({ exitCode: 0 });
    const [started] = await house.rig.follow(JSON.parse(run.stdout).id).events('missionStarted');
    expect(started!.actor).toEqual({ kind: 'person', id: 'key:nightly', channel: 'cli' });
    const denied = await asHolder('key', 'list', '--json');
    expect([denied.exitCode, JSON.parse(denied.stdout).error.code]).toEqual([2, 'refused']);

    expect((await stack.cli(['key', 'revoke', 'nightly'])).stdout).toBe('Revoked.');
    expect(JSON.parse((await asHolder('list', '--json')).stdout).error.code).toBe('unauthenticated');
    expect((await stack.cli(['key', 'list'])).stdout).toMatch(
      /\nnightly +operator +default +revoked +20\d\d-/,
    );
    const stored = JSON.stringify(await house.rig.link().bus.log.read(KEYS, 0));
    expect(stored).toContain(createHash('sha256').update(made.stdout).digest('hex'));
    expect(stored + (await stack.logs())).not.toContain(made.stdout.slice(4));
  });

  test('a repeated request makes no second key, and no secret that would not work', async () => {
    const create = () =>
      house.rig.client.keys.create({ name: 'once', role: 'viewer' }, { idempotencyKey: 'once' });
    const { secret } = await create();
    await expect(create()).rejects.toThrow('its secret is given only once');
    expect(await house.holder(secret).client.keys.me()).toEqual({
      id: 'key:once',
      role: 'viewer',
      teams: null,
    });
    await expect(house.key('viewer', { teams: ['nobody'] })).rejects.toThrow(
      'There is no team named "nobody"',
    );
  });

  test('revoking holds at once in another gateway, also for its open subscriptions', async () => {
    const held = gate();
    const mission = await house.rig.start({ leader: held.pass });
    await held.reached;
    const key = await house.key('viewer');
    const there = house.holder(key.token, await house.gateway());
    const busy = there.watch(`subscription { missionEvents(mission: "${mission.id}") { data } }`);
    const idle = there.watch('subscription { directoryChanged { cursor } }');
    await until(() => busy.items.length > 0 && idle.items.length > 0);

    await house.rig.client.keys.revoke(key.name);
    await house.admin().command('prompt', mission.id, 'text: "Said afterwards."');
    expect(await there.post('{ me { id } }')).toMatchObject({ status: 401, code: 'UNAUTHENTICATED' });
    for (const watcher of [busy, idle])
      expect(await until(() => watcher.failure)).toMatchObject({ code: 4403 });
    expect(JSON.stringify(busy.items)).not.toContain('Said afterwards.');
    held.open();
  });

  test('one that expires loses its socket', async () => {
    const key = await house.key('viewer', { expiresAt: new Date(Date.now() + 5000).toISOString() });
    const watcher = key.watch('subscription { dataChanged }');
    expect(await until(() => watcher.failure)).toMatchObject({ code: 4403 });
    expect((await key.post('{ me { id } }')).errors[0].message).toBe(`The key "${key.name}" has expired.`);
  });

  test.each([
    ['console', 'agent'],
    ['api', 'agent'],
    ['mcp', 'mcp'],
    ['a2a', 'a2a'],
  ])("an agent's key that says %s is recorded as %s", async (said, channel) => {
    const key = await house.key('operator', { agent: true });
    const query = `mutation { addLesson(idempotencyKey: "k", scope: user, text: "Be brief.") { id } }`;
    const { data } = await key.post(query, {}, { 'musterlog-channel': said });
    const { lesson } = await key.ask(
      `{ lesson(id: "${data.addLesson.id}") { sources { by { id channel } } } }`,
    );
    expect(lesson.sources).toEqual([{ by: { id: `key:${key.name}`, channel } }]);
  });
}
