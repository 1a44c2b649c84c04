import { beforeAll, expect, test } from '@jest/globals';
import { MusterlogClient, type MusterlogError } from '#client';
import { until } from '../gateway/api.js';
import type { Holder, House } from './house.js';

const ME = '{ me { id } }';

export function limitCases(house: House) {
  let url: string;
  const newcomer = async () => house.holder((await house.key('viewer')).token, url);
  const exhaust = (who: Holder) =>
    until(async () => {
      const answers = await Promise.all(
        Array.from({ length: 11 }, () => who.http('/missions/m-none/workspace.tar')),
      );
      return answers.find(({ status }) => status === 429);
    });

  beforeAll(async () => {
    url = await house.gateway({
      MUSTERLOG_RATE_LIMIT: '1',
      MUSTERLOG_SIGN_IN_LIMIT: '3',
      MUSTERLOG_TRUSTED_PROXIES: '1',
    });
  });

  test('a caller who asks too often is told how long to wait, and nobody else is', async () => {
    const eager = await newcomer();
    const refused = await exhaust(eager);
    const retryAfterSeconds = Number(refused.headers.get('retry-after'));
    expect(retryAfterSeconds).toBeGreaterThan(0);
    expect((await refused.json()).errors[0].extensions).toEqual({ code: 'RATE_LIMITED', retryAfterSeconds });
    const watcher = eager.watch('subscription { dataChanged }');
    expect(await until(() => watcher.failure)).toMatchObject({
      code: 1013,
      reason: expect.stringMatching(/^Retry-After: \d+$/),
    });
    expect((await (await newcomer()).post(ME)).status).toBe(200);
  });

  test("a socket's operations count too", async () => {
    const who = await newcomer();
    const socket = who.socket();
    const watchers = Array.from({ length: 12 }, () => who.watch('subscription { dataChanged }', socket));
    const [failure] = await until(() => watchers.find((watcher) => watcher.failure)?.failure);
    expect(failure.extensions).toEqual({ code: 'RATE_LIMITED', retryAfterSeconds: expect.any(Number) });
    await until(() => watchers[0]!.items.length > 0);
    watchers[0]!.stop();
  });

  test('the typed client waits as long as it is told, once, for a query and for a subscription', async () => {
    const { id } = await house.rig.start({});
    const eager = await newcomer();
    await exhaust(eager);
    const waits: MusterlogError[] = [];
    const client = new MusterlogClient({ url, token: eager.token, onRetry: (error) => waits.push(error) });
    const hasty = new MusterlogClient({ url, token: eager.token, retrySeconds: 0.5 });
    await expect(hasty.keys.me()).rejects.toMatchObject({ code: 'RATE_LIMITED' });
    const follow = async () => {
      for await (const mission of client.missions.watch(id)) return mission.id;
    };
    expect(await Promise.all([client.keys.me(), follow()])).toMatchObject([{ role: 'viewer' }, id]);
    expect(waits.map(({ code }) => code)).toEqual(['RATE_LIMITED', 'RATE_LIMITED']);
  });

  test('an address whose sign-ins fail gets no more tries, but who was signed in there stays', async () => {
    const [regular, late] = [await newcomer(), await newcomer()];
    const from = async (who: Holder, hops: string) =>
      (await who.post(ME, {}, { 'x-forwarded-for': hops })).status;
    const wrong = house.holder('mistyped', url);
    expect(await from(regular, '192.0.2.1')).toBe(200);
    const statuses = [];
    // Only the last entry is the proxy's.
    for (const claimed of [1, 2, 3, 4]) statuses.push(await from(wrong, `198.51.100.${claimed}, 192.0.2.1`));
    expect(statuses).toEqual([401, 401, 401, 429]);
    expect([
      await from(late, '192.0.2.1'),
      await from(regular, '192.0.2.1'),
      await from(late, '192.0.2.2'),
    ]).toEqual([429, 200, 200]);

    const codes = [];
    for (let tries = 0; tries < 4; tries += 1) {
      const watcher = wrong.watch('subscription { dataChanged }');
      codes.push((await until(() => watcher.failure)).code);
    }
    expect(codes).toEqual([4403, 4403, 4403, 1013]);
  });

  test('by default one key follows 300 things at once, and asks 1000 questions', async () => {
    const who = await house.key('viewer');
    const watchers = Array.from({ length: 300 }, () =>
      who.watch('subscription { directoryChanged { cursor } }'),
    );
    await until(() => watchers.every(({ items, failure }) => items.length > 0 || failure));
    expect(watchers.flatMap(({ failure }) => failure ?? [])).toEqual([]);
    for (const watcher of watchers) watcher.stop();
    const ask = async () => {
      for (let count = 0; count < 20; count += 1) await who.ask(ME);
    };
    await Promise.all(Array.from({ length: 50 }, ask));
  });
}
