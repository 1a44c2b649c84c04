import { describe, expect, it } from '@jest/globals';
import { digest } from '../log/ids.js';
import { Journal, refusalOf, typesOf } from '../log/journal.fixture.js';
import { fetchProblem, listSources, SOURCE_LIMITS, sourcesDecider, standingOfUrl } from './index.js';

const [ADA, BO] = ['ada', 'bo'].map((id) => ({ kind: 'agent', id }));
const URL = 'https://lab.example/study';
const pageOf = (more = {}) => ({
  url: URL,
  finalUrl: URL,
  title: 'Study',
  contentType: 'text/html',
  hash: 'a',
  bytes: 9,
  textHash: 't',
  ...more,
});

function mission() {
  const journal = new Journal(sourcesDecider, 'sources');
  const store = (more?) => journal.send({ type: 'store', page: pageOf(more) }, ADA);
  const fail = (kind, url = URL) =>
    journal.send({ type: 'recordFailure', failure: { url, kind, reason: 'HTTP' } }, ADA);
  const flag = (flag, actor = ADA) => journal.send({ type: 'flag', flag: { note: 'Why.', ...flag } }, actor);
  const first = () => listSources(journal.state).sources[0];
  return { journal, store, fail, flag, first, warnings: () => first().warnings.map(({ kind }) => kind) };
}

describe("a mission's sources", () => {
  it('stores a text once, whatever its bytes, and a changed text as a new source', () => {
    const { journal, store, first } = mission();
    expect(store({ title: `A\n\u202E${'x'.repeat(300)}` })).toMatchObject([
      {
        type: 'sourceStored',
        source: expect.stringMatching(/^src-[0-9a-f]{6}$/),
        title: `A ${'x'.repeat(197)}…`,
      },
    ]);
    expect(store({ hash: 'b', url: 'https://short.example/1' })).toEqual([]);
    const [{ source }] = store({ textHash: 'u' });
    expect(first()).toMatchObject({ replacedBy: source, fetchedBy: 'ada', fetchedAt: journal.clock.now });
    expect(journal.replay()).toEqual(journal.state);
  });

  it('gives a longer id to a page whose short one is taken', () => {
    const seen = new Map();
    let text = 0;
    for (; !seen.has(digest(6, URL, `${text}`)); text++) seen.set(digest(6, URL, `${text}`), text);
    const { store } = mission();
    const [one, other] = [seen.get(digest(6, URL, `${text}`)), text].map(
      (n) => store({ textHash: `${n}` })[0].source,
    );
    expect(other).toMatch(new RegExp(`^${one}[0-9a-f]{2}$`));
    expect(store({ textHash: `${text}` })).toEqual([]);
  });

  it('calls a source dead while its address is, and not when a site only turns us away', () => {
    const { store, fail, warnings } = mission();
    store();
    fail('blocked');
    expect(warnings()).toEqual([]);
    expect([typesOf(fail('dead')), fail('dead'), warnings()]).toEqual([['fetchFailed'], [], ['dead']]);
    expect([typesOf(store()), warnings()]).toEqual([['fetchRecovered'], []]);
  });

  it.each([
    [2023, ['stale']],
    [2025, []],
  ])('counts age to the day of the fetch: %d', (year, kinds) => {
    const { store, warnings } = mission();
    store({ publishedAt: Date.UTC(year, 5) });
    expect(warnings()).toEqual(kinds);
  });

  it('takes a flag once, and lets only its author withdraw it', () => {
    const { journal, store, flag, first } = mission();
    const [{ source }] = store();
    const doubt = { source, kind: 'notPrimary' };
    expect([typesOf(flag(doubt)), flag(doubt), first().primary]).toEqual([['sourceFlagged'], [], false]);
    const withdraw = (actor) => refusalOf(() => journal.send({ type: 'withdrawFlag', ...doubt }, actor));
    expect([withdraw(BO), withdraw(ADA), first().primary]).toEqual([
      'forbidden: Only ada can withdraw that flag.',
      'accepted',
      true,
    ]);
    expect(refusalOf(() => flag({ source, kind: 'contradicted' }))).toMatch(/^invalid/);
    expect(
      refusalOf(() => flag({ source, kind: 'contradicted', against: { source, quotation: 'q' } })),
    ).toMatch(/^invalid/);
    expect(refusalOf(() => flag({ source: 'src-000000', kind: 'stale' }))).toMatch(/^notFound/);
  });

  it('takes 1,000 sources and 1,000 flags, and no URL over 2,000 characters', () => {
    const { store, flag } = mission();
    expect(refusalOf(() => store({ url: URL.padEnd(2001, 'x') }))).toMatch(/2000 characters/);
    const sources = Array.from({ length: 1000 }, (_, index) => store({ textHash: `t${index}` })[0].source);
    expect(refusalOf(() => store({ textHash: 'last' }))).toMatch(/^limit: .*1000 pages/);
    for (const source of sources) flag({ source, kind: 'stale' });
    expect(refusalOf(() => flag({ source: sources[0], kind: 'stale' }, BO))).toMatch(
      /^limit: .*mission 1000/,
    );
  });

  it('bounds what it records', () => {
    const { journal, store, fail, flag } = mission();
    const [{ source }] = store({ bytes: SOURCE_LIMITS.bytes });
    expect(refusalOf(() => store({ textHash: 'u' }))).toMatch(/^limit/);
    for (let index = 0; index < 10; index++)
      flag({ source, kind: 'stale' }, { kind: 'agent', id: `a${index}` });
    expect(refusalOf(() => flag({ source, kind: 'stale' }))).toMatch(/^limit/);
    for (let index = 0; index < 1010; index++) fail(index % 2 ? 'dead' : 'blocked');
    expect(journal.events).toHaveLength(1 + 10 + SOURCE_LIMITS.failures);
  });
});

it.each([
  ['https://lab.example/search-engines?page=2', undefined, 'primary'],
  ['https://lab.example/?p=12', undefined, 'primary'],
  ['https://www.lab.example/a', 'https://lab.example/b', 'primary'],
  ['https://notreddit.com/a', '/a', 'primary'],
  ['https://portal.example/a', 'https://paper.example/a', 'copy'],
  ['https://de.m.wikipedia.org/wiki/Salz', undefined, 'aggregator'],
  ['https://web.archive.org/web/2020/https://lab.example', undefined, 'archive'],
  ['https://library.example/wayback/20200101000000/https://lab.example', undefined, 'archive'],
  ['https://lab-example.translate.goog/a', undefined, 'cached'],
  ['https://www.google.de/search?hl=de&q=salz', undefined, 'searchResults'],
  ['https://duckduckgo.com/?q=salt', undefined, 'searchResults'],
])('%s, naming %s as its original, is %s', (url, canonical, standing) => {
  expect(standingOfUrl(url, canonical)).toBe(standing);
});

describe('the address rule for fetch', () => {
  const ownServers = [
    { host: '127.0.0.1', port: 4222 },
    { host: '10.0.0.5', port: 27017 },
  ];
  const opensTo = (address, port = 80) =>
    Object.entries({
      anyone: {},
      mission: { missionAllows: ['site.test'] },
      owner: { ownerAllows: ['site.test'] },
    }).find(([, allows]) => {
      const policy = {
        ownerAllows: [],
        missionAllows: [],
        ownAddresses: ['198.51.100.1'],
        ownServers,
        ...allows,
      };
      return fetchProblem({ host: 'site.test', port }, address, policy) === undefined;
    })?.[0] ?? 'nobody';

  it.each([
    ['anyone', ['203.0.113.7', '2001:db8::7', '64:ff9b::cb00:7107', '172.32.0.1']],
    [
      'mission',
      [
        '10.1.2.3',
        '172.31.0.1',
        '100.64.0.1',
        'fd12::1',
        '::ffff:192.168.0.1',
        '198.51.100.1',
        '64:ff9b::a00:1',
      ],
    ],
    ['owner', ['127.0.0.1', '127.8.8.8', '::1', '::ffff:7f00:1']],
    [
      'nobody',
      [
        '169.254.1.1',
        '::ffff:169.254.1.1',
        '64:ff9b::a9fe:101',
        '2002:a9fe:101::',
        'fe80::1',
        'fd00:ec2::254',
      ],
    ],
    ['nobody', ['0.0.0.0', '::', '::7f00:1', '224.0.0.1', '255.255.255.255', 'ff02::1', '100.100.100.200']],
  ])('is opened by %s for %j', (who, addresses) => {
    expect(addresses.map((address) => opensTo(address))).toEqual(addresses.map(() => who));
  });

  it("never opens the stack's servers, on any address of their machine", () => {
    const tried = ['127.0.0.1', '127.0.0.2', '::1', '198.51.100.1'].map((address) => opensTo(address, 4222));
    expect(new Set([...tried, opensTo('10.0.0.5', 27017)])).toEqual(new Set(['nobody']));
    expect([opensTo('10.0.0.6', 27017), opensTo('203.0.113.7', 4222)]).toEqual(['mission', 'anyone']);
  });
});
