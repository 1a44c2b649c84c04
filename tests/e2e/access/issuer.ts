import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';

export const AUDIENCE = 'musterlog';

export async function signingKey(kid: string, alg = 'RS256') {
  const { publicKey, privateKey } = await generateKeyPair(alg);
  return { kid, alg, privateKey, jwk: { ...(await exportJWK(publicKey)), kid, alg, use: 'sig' } };
}

/** An OpenID provider below a path, as Keycloak's are. It answers nothing but a plain GET of its two documents. */
export async function startIssuer() {
  const server = createServer(({ method, url, headers }, response) => {
    issuer.asked.push(url!);
    const document = {
      '/realms/shop/.well-known/openid-configuration': {
        issuer: issuer.callsItself ?? issuer.url,
        authorization_endpoint: `${issuer.url}/auth`,
        jwks_uri: `${issuer.url}/certs`,
        response_types_supported: ['code'],
        subject_types_supported: ['public'],
        id_token_signing_alg_values_supported: ['RS256', 'ES256'],
      },
      '/realms/shop/certs': { keys: issuer.keys.map(({ jwk }) => jwk) },
    }[url!];
    const fault = issuer.down ? 503 : method !== 'GET' || headers.authorization ? 400 : !document && 404;
    if (fault) response.writeHead(fault).end();
    else response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(document));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/realms/shop`,
    keys: [await signingKey('first')],
    asked: [] as string[],
    down: false,
    callsItself: undefined as string | undefined,
    claims: (more: object = {}) => ({
      ...{ iss: issuer.url, aud: AUDIENCE, sub: 'ada', exp: Math.floor(Date.now() / 1000) + 600 },
      ...{ realm_access: { roles: ['staff'] }, 'https://shop.test/teams': '*', ...more },
    }),
    token: (more: object = {}, { kid, alg, privateKey } = issuer.keys[0]!) =>
      new SignJWT(issuer.claims(more)).setProtectedHeader({ alg, kid }).sign(privateKey),
    close: () => server.close().closeAllConnections(),
  };
  return issuer;
}
