import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeEach, describe, expect, it } from '@jest/globals';
import { folderWith, refusal, run, service, sh } from '../workspace/fixtures.js';

const TOKEN = 'only-the-owner-knows-this';
const PASSWORD = 'p@ss word/of the owner';
const servers: Server[] = [];
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const packer = service();
const manifest = (name: string) => ({ name, version: '1.0.0' });
async function pack(name: string) {
  const files = {
    'package/package.json': JSON.stringify(manifest(name)),
    'package/index.js': `exports.name = '${name}'`,
  };
  const tarball = gzipSync(
    await buffer(await packer.workspaces.exportArchive('mission-1', await packer.snapshotOf(files))),
  );
  return { tarball, integrity: `sha512-${createHash('sha512').update(tarball).digest('base64')}` };
}
const PACKAGES = { '@shop/tax': await pack('@shop/tax'), plain: await pack('plain') };

let seen: string[] = [];
beforeEach(() => void (seen = []));
const storage = await serve((request, response) => {
  seen.push(`storage ${request.url}`);
  response.end();
});
/** It answers nothing without the right credentials. */
const host: string = await serve(({ url = '', method, headers }, response) => {
  seen.push(`${method} ${url}`);
  const wanted = url.startsWith('/py/') ? `Basic ${btoa(`me:${PASSWORD}`)}` : `Bearer ${TOKEN}`;
  const send = (type: string, body: string) =>
    response.writeHead(200, { 'content-type': type, 'content-encoding': 'gzip' }).end(gzipSync(body));
  const [, name = '', file] = /^\/npm\/(.+?)(\/-\/p\.tgz)?$/.exec(decodeURIComponent(url)) ?? [];
  const found = PACKAGES[name];
  if (headers.authorization !== wanted) response.writeHead(401).end(`Not ${headers.authorization}`);
  else if (found && file) response.end(found.tarball);
  else if (found) {
    const dist = { tarball: `http://${host}/npm/${name}/-/p.tgz`, integrity: found.integrity };
    const versions = { '1.0.0': { ...manifest(name), dist } };
    send('application/json', JSON.stringify({ name, 'dist-tags': { latest: '1.0.0' }, versions }));
  } else if (name === 'away') response.writeHead(302, { location: `http://${storage}/file` }).end();
  else if (name === 'near') response.writeHead(302, { location: '/npm/echo' }).end();
  else if (name === 'echo') send('application/json', JSON.stringify(headers.authorization));
  else if (url === '/py/simple/tax/') send('text/html', '<a href="/py/files/tax.whl">tax</a>');
  else if (url === '/py/files/tax.whl') response.end('a wheel');
  else response.writeHead(404).end(`Nothing for ${headers.authorization}`);
});

const REGISTRY = `http://${host}/npm/`;
const owner = (npmrc: string, settings = {}, files = {}) =>
  service(undefined, { HOME: folderWith({ '.npmrc': npmrc, ...files }), NPM_TOKEN: TOKEN, ...settings });
const NPMRC = `\uFEFFregistry=${REGISTRY}\r\n//${host}/npm/:_authToken=\${NPM_TOKEN}\r\n`;
const RELAY = 'relay=$(sed -n "s/^registry=//p" ~/.npmrc)';
const LOAD = `node -p "require('@shop/tax').name + require('plain').name"`;

describe("setup and the owner's registries", () => {
  const dependencies = { '@shop/tax': '1.0.0', plain: '1.0.0' };

  it('runs `npm ci` with a token that is nowhere in the sandbox', async () => {
    const { open, snapshotOf } = owner(NPMRC);
    // One entry names its tarball, and the other leaves that to the registry's metadata.
    const packages = {
      '': { dependencies },
      'node_modules/@shop/tax': {
        version: '1.0.0',
        integrity: PACKAGES['@shop/tax'].integrity,
        resolved: `${REGISTRY}@shop/tax/-/p.tgz`,
      },
      'node_modules/plain': { version: '1.0.0', integrity: PACKAGES.plain.integrity },
    };
    const lock = JSON.stringify({ lockfileVersion: 3, packages });
    const base = await snapshotOf({
      'package.json': JSON.stringify({ dependencies }),
      'package-lock.json': lock,
    });
    const workspace = open(base, {
      setup: `npm ci --no-audit; ${RELAY}; echo $relay > relay; env > ~/env; cp ~/.npmrc ~/was`,
    });
    expect(await sh(workspace, LOAD)).toBe('@shop/taxplain');
    expect(await sh(workspace, 'cat package-lock.json; test ! -e ~/.npmrc')).toBe(lock);
    expect(await run(workspace, `grep -r ${TOKEN} ~ . /tmp`)).toMatchObject({ exitCode: 1 });

    seen = [];
    expect((await run(workspace, 'curl -fsm 20 "$(cat relay)plain"')).exitCode).not.toBe(0);
    expect(seen).toEqual([]);
  });

  it("follows scopes, from variables and from the project's .npmrc, also with no sandbox", async () => {
    const settings = { MUSTERLOG_SANDBOX: 'off', npm_config_registry: REGISTRY };
    const { open, snapshotOf } = owner(`//${host}/npm/:_authToken=${TOKEN}`, settings);
    const files = {
      'package.json': JSON.stringify({ dependencies }),
      '.npmrc': `@shop:registry=${REGISTRY}`,
    };
    expect(await sh(open(await snapshotOf(files), { setup: 'npm install --no-audit' }), LOAD)).toBe(
      '@shop/taxplain',
    );
  });

  it('only reads, only packages, and gives no credentials away', async () => {
    const setup = `${RELAY}; ask() { curl -sm 20 --path-as-is -w ' %{http_code} %{redirect_url}\\n' "$@"; }
      { ask -X PUT \${relay}plain; ask \${relay}../admin; ask \${relay}..%2fadmin; ask \${relay}-/whoami
        ask \${relay}away; ask -L \${relay}near; ask \${relay}none; } > got`;
    const got = await sh(owner(NPMRC).open('empty', { setup }), 'cat got');
    expect(got.match(/ \d{3}\b/g)?.join('')).toBe(' 405 403 403 403 302 200 404');
    expect(got).toContain(`302 http://${storage}/file\n"Bearer hidden"`);
    expect(got).not.toContain(TOKEN);
    expect(seen).toEqual(['GET /npm/away', 'GET /npm/near', 'GET /npm/echo', 'GET /npm/none']);
  });

  it('says when the registry refuses the credentials', async () => {
    const workspace = owner(NPMRC, { NPM_TOKEN: 'expired' }).open('empty', {
      setup: `${RELAY}; curl -fs \${relay}plain`,
    });
    await expect(run(workspace, 'true')).rejects.toMatchObject(
      refusal('setupFailed', `${host} refused the user's credentials`),
    );
  });

  const index = `http://me:${encodeURIComponent(PASSWORD)}@${host}/py/simple`;
  it.each([
    ['PIP_INDEX_URL', {}, { '.config/pip/pip.conf': `[global]\r\nindex_url =\r\n  ${index}\r\n` }],
    ['UV_DEFAULT_INDEX', { UV_DEFAULT_INDEX: index }, {}],
  ])('gives a Python index as %s', async (variable, settings, files) => {
    const setup = `curl -fs "$(curl -fs \${${variable}}tax/ | cut -d'"' -f2)" > got; env > env`;
    const workspace = owner('', settings, files).open('empty', { setup });
    expect(await sh(workspace, 'cat got; ! grep owner env')).toBe('a wheel');
  });
});
