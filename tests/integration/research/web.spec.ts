import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { createWeb } from '#web';
import { startMockSite, startMockWeb } from './mock-web.js';

const MB = 1024 ** 2;
const failure = (code, message) => ({ code, message: expect.stringMatching(message) });
const redirect = (to) => (_request, response) => response.writeHead(302, { location: to() }).end();
const zipped = (text) => (_request, response) =>
  response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(text));

let mock, other;
beforeAll(async () => {
  other = await startMockSite({ '/': { title: 'Inside', paragraphs: ['Not for agents.'] } });
  mock = await startMockWeb({
    '/études': { title: 'Heat\npumps', paragraphs: ['They work.'], published: '2026-01-02T00:00:00' },
    '/moved': redirect(() => Buffer.from('/études#top').toString('latin1')),
    '/away': redirect(() => other.url),
    '/ftp': redirect(() => `ftp://${other.host}/`),
    '/loop': redirect(() => '/loop'),
    '/zipped': zipped('small'),
    '/swells': zipped('x'.repeat(2 * MB)),
    '/large': (_request, response) => response.writeHead(200, { 'content-length': 2 * MB }).write('x'),
    '/slow': (_request, response) => response.writeHead(200).write('x'),
    '/cut': (_request, response) =>
      response.writeHead(200, { 'content-length': 9 }).write('x', () => response.destroy()),
    '/members': (_request, response) => response.writeHead(403).end(),
  });
});
afterAll(() => Promise.all([mock.close(), other.close()]));
beforeEach(() => {
  Object.assign(mock.search.state, {
    formats: ['json'],
    enginesDown: false,
    login: '',
    limited: 0,
    quota: 9,
  });
});

describe('search', () => {
  it('says what is missing or wrong in its settings', async () => {
    const web = createWeb({ MUSTERLOG_SEARXNG_URL: ' ', BRAVE_API_KEY: '' });
    expect(web.searchProblem()).toMatch(/MUSTERLOG_SEARXNG_URL.*BRAVE_API_KEY/);
    await expect(web.search('pumps')).rejects.toMatchObject(failure('search', /not set up/));
    expect(createWeb({ MUSTERLOG_SEARXNG_URL: 'searx:8080' }).searchProblem()).toMatch(/must be a URL/);
    expect(createWeb({ BRAVE_API_KEY: 'a\nb' }).searchProblem()).toMatch(/^BRAVE_API_KEY/);
    expect([createWeb(mock.env).searchProblem(), mock.search.requests]).toEqual([undefined, []]);
  });

  it.each(['env', 'braveEnv'])('gives the same results with %s', async (settings) => {
    const web = createWeb(mock[settings]);
    expect(await web.search(' !! pumps\n&format=csv #1')).toEqual([
      {
        url: `${mock.site.url}/études`,
        title: 'Heat pumps',
        snippet: 'They work.',
        published: '2026-01-02T00:00:00',
      },
    ]);
    expect(await web.search('zebras')).toEqual([]);
    await expect(web.search('a'.repeat(401))).rejects.toMatchObject(failure('search', /400 characters/));
    await expect(web.search('a '.repeat(51))).rejects.toMatchObject(failure('search', /50 words/));
  });

  it.each([
    ['env', { formats: ['html'] }, /Add json to search.formats/],
    ['env', { limited: 1 }, /429.*server.limiter/],
    ['env', { enginesDown: true }, /engines failed \(mock: timeout\)/],
    ['env', { login: 'a:b' }, /user name and a password/],
    ['braveEnv', { limited: 9 }, /limiting requests \(HTTP 429/],
    ['braveEnv', { quota: 0 }, /quota .* is used up/],
  ])('with %s, explains %j', async (settings, state, message) => {
    Object.assign(mock.search.state, state);
    await expect(createWeb(mock[settings]).search('pumps')).rejects.toMatchObject(failure('search', message));
  });

  it('names a bad key without showing it', async () => {
    await expect(createWeb({ ...mock.braveEnv, BRAVE_API_KEY: 'wrong' }).search('pumps')).rejects.toThrow(
      /^Brave Search refused the key \(HTTP 422, SUBSCRIPTION_TOKEN_INVALID\). Check BRAVE_API_KEY.$/,
    );
  });

  it('logs in, waits out a short limit, and turns to Brave when SearXNG fails', async () => {
    mock.search.state.login = 'me:p@ss';
    expect(
      await createWeb({ MUSTERLOG_SEARXNG_URL: `http://me:p%40ss@${mock.search.host}/search/` }).search(
        'pumps',
      ),
    ).toHaveLength(1);
    mock.search.state.limited = 2;
    expect(await createWeb({ ...mock.env, ...mock.braveEnv }).search('pumps')).toHaveLength(1);
  });
});

describe('fetch', () => {
  const get = (path, limits = {}, request = {}) =>
    createWeb(mock.env, { limits }).fetch(mock.site.url + path, request);

  it('follows redirects and decompresses', async () => {
    expect(await get('/moved')).toMatchObject({
      finalUrl: `${mock.site.url}/%C3%A9tudes`,
      contentType: 'text/html; charset=utf-8',
    });
    expect(Buffer.from((await get('/zipped')).content).toString()).toBe('small');
  });

  it.each([
    ['/none', 'dead', /HTTP 404/],
    ['/cut', 'dead', /could not be reached/],
    ['/loop', 'dead', /more than 5 times/],
    ['/members', 'blocked', /HTTP 403/],
    ['/large', 'unreadable', /larger than 1 MB/],
    ['/swells', 'unreadable', /larger than 1 MB/],
    ['/ftp', 'refused', /Only http and https/],
  ])('says of %s that it is %s', async (path, code, message) => {
    await expect(get(path, { bytes: MB })).rejects.toMatchObject(failure(code, message));
  });

  it('ends at its time limit, in a body or in a lookup, and when it is stopped', async () => {
    const limits = { seconds: 0.1 };
    await expect(get('/slow', limits)).rejects.toMatchObject(failure('dead', /within 0.1 seconds/));
    const silent = createWeb(mock.env, { limits, resolve: () => new Promise(() => {}) });
    await expect(silent.fetch(mock.site.url)).rejects.toMatchObject(failure('dead', /within/));
    await expect(get('/slow', {}, { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
      code: 'stopped',
    });
  });

  it('sends nothing to a loopback site that the owner has not listed, however it is reached', async () => {
    const { port } = new URL(other.url);
    const refused = failure('refused', /MUSTERLOG_FETCH_ALLOW/);
    await expect(get('/away')).rejects.toMatchObject(refused);
    for (const host of ['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]'])
      await expect(
        createWeb(mock.env).fetch(`http://${host}:${port}/`, { allowedHosts: [host] }),
      ).rejects.toMatchObject(refused);
    for (const own of [{ NATS_URL: `nats://localhost:${port}` }, { MUSTERLOG_PORT: port }])
      await expect(
        createWeb({ ...own, MUSTERLOG_FETCH_ALLOW: '127.0.0.1' }).fetch(other.url),
      ).rejects.toThrow(/own servers/);
    expect(other.requests).toEqual([]);
  });

  it('judges a name by its address, and connects to that address with no second lookup', async () => {
    const asked = [];
    const resolve = async (host) => (asked.push(host), [{ address: '127.0.0.1', family: 4 }]);
    const url = `${mock.site.url.replace('127.0.0.1', 'site.localhost')}/zipped`;
    await expect(createWeb({}, { resolve }).fetch(url)).rejects.toMatchObject({ code: 'refused' });
    const web = createWeb({ MUSTERLOG_FETCH_ALLOW: 'a.test, site.localhost' }, { resolve });
    expect((await web.fetch(url)).finalUrl).toBe(url);
    expect(asked).toEqual(['site.localhost', 'site.localhost']);
  });
});
