import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { SignJWT, UnsecuredJWT } from 'jose';
import { until } from '../gateway/api.js';
import type { House } from './house.js';
import { AUDIENCE, signingKey, startIssuer } from './issuer.js';

const TEAMS = 'https://shop.test/teams';

export function oidcCases(house: House) {
  let issuer: Awaited<ReturnType<typeof startIssuer>>;
  let url: string;
  const me = async (token: string | Promise<string>) =>
    house.holder(await token, url).post('{ me { id role teams } }');
  const now = () => Math.floor(Date.now() / 1000);

  beforeAll(async () => {
    issuer = await startIssuer();
    url = await house.gateway({
      MUSTERLOG_OIDC_ISSUER: issuer.url,
      MUSTERLOG_OIDC_AUDIENCE: AUDIENCE,
      MUSTERLOG_OIDC_ROLE_CLAIM: 'realm_access.roles',
      MUSTERLOG_OIDC_ROLES: 'admin=Platform Owners, operator=builders, viewer=staff',
      MUSTERLOG_OIDC_TEAMS_CLAIM: TEAMS,
      MUSTERLOG_SIGN_IN_LIMIT: '0',
    });
  });
  afterAll(() => issuer.close());

  test('an issuer that is away or calls itself otherwise signs nobody in, and is asked again', async () => {
    expect((await me(issuer.token({ iss: `${issuer.url}-2` }))).status).toBe(401);
    expect(issuer.asked).toEqual([]);
    issuer.down = true;
    expect(await me(issuer.token())).toMatchObject({ status: 503, code: 'UNAVAILABLE' });
    expect((await me(house.rig.stack.token)).status).toBe(200);
    Object.assign(issuer, { down: false, callsItself: `${issuer.url}-2` });
    expect((await me(issuer.token())).status).toBe(503);
    issuer.callsItself = undefined;
    expect((await me(issuer.token())).data.me).toEqual({ id: 'oidc:ada', role: 'viewer', teams: null });
  });

  test.each([
    [{ realm_access: { roles: ['staff', 'Platform Owners'] } }, { role: 'admin', teams: null }],
    [
      { realm_access: { roles: 'builders' }, [TEAMS]: ['default'] },
      { role: 'operator', teams: ['default'] },
    ],
    [
      { [TEAMS]: undefined, aud: ['other', AUDIENCE] },
      { role: 'viewer', teams: [] },
    ],
    [{ sub: 'admin' }, { id: 'oidc:admin', role: 'viewer' }],
  ])('%j gives %j', async (claims, expected) => {
    expect((await me(issuer.token(claims))).data.me).toMatchObject(expected);
  });

  test('the log records the subject, and a token with no team sees no mission', async () => {
    const builder = house.holder(await issuer.token({ realm_access: { roles: ['builders'] } }), url);
    const { id } = await builder.start({ goal: house.rig.script({}).goal });
    expect((await house.rig.follow(id).events('missionStarted'))[0]!.actor).toMatchObject({ id: 'oidc:ada' });
    const teamless = house.holder(await issuer.token({ [TEAMS]: undefined }), url);
    expect(await teamless.ask('{ missions { nodes { id } } }')).toEqual({ missions: { nodes: [] } });
  });

  test('what the issuer did not sign for us, for now, is turned away', async () => {
    const shared = new TextEncoder().encode(JSON.stringify(issuer.keys[0]!.jwk));
    const tokens = {
      audience: issuer.token({ aud: 'other' }),
      expired: issuer.token({ exp: now() - 60 }),
      endless: issuer.token({ exp: undefined }),
      early: issuer.token({ nbf: now() + 600 }),
      nameless: issuer.token({ sub: undefined }),
      otherKey: issuer.token({}, await signingKey('first')),
      unsigned: new UnsecuredJWT(issuer.claims()).encode(),
      symmetric: new SignJWT(issuer.claims()).setProtectedHeader({ alg: 'HS256', kid: 'first' }).sign(shared),
      noise: 'a.b.c',
    };
    for (const [name, token] of Object.entries(tokens))
      expect([name, (await me(token)).status]).toEqual([name, 401]);
    expect(await me(issuer.token({ realm_access: { roles: ['admin'] } }))).toMatchObject({ status: 403 });
  });

  test('a new signing key is taken up, and the withdrawn one is then dropped', async () => {
    const old = await issuer.token();
    issuer.keys = [await signingKey('second', 'ES256')];
    await until(async () => (await me(issuer.token())).status === 200);
    expect((await me(old)).status).toBe(401);
  });

  test('a socket ends with its token', async () => {
    const watcher = house
      .holder(await issuer.token({ exp: now() + 3 }), url)
      .watch('subscription { dataChanged }');
    expect(await until(() => watcher.failure)).toMatchObject({ code: 4403 });
    expect(watcher.items).not.toEqual([]);
  });

  test('a gateway with unsafe settings says which, and does not start', async () => {
    const started = house.gateway({
      MUSTERLOG_OIDC_ISSUER: 'http://issuer.test',
      MUSTERLOG_OIDC_ROLES: 'boss=x',
    });
    await expect(started).rejects.toThrow(
      /MUSTERLOG_OIDC_ISSUER: give an https.*MUSTERLOG_OIDC_ROLES.*admin=GROUP/,
    );
    await expect(house.gateway({ MUSTERLOG_OIDC_ISSUER: issuer.url })).rejects.toThrow('Set both');
  });
}
