import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from '@jest/globals';
import { auditExport } from '#archive';
import { finish, verdict } from '../rig/scripts.js';
import type { Scene } from '../teams/scene.js';
import { forge, FORGER } from './forge.js';
import { CHECK, type Story } from './story.js';

type Change = Parameters<typeof forge>[2];
const firstPass = ({ verdicts }) => verdicts('pass')[0];
const findingOf = (parts) => firstPass(parts).verdict.findings[0];
const submissionOf = (parts) =>
  parts.all('reviewOpened').find(({ review }) => review === firstPass(parts).review).submission;

const FORGERIES: [string, string, RegExp, Change][] = [
  [
    'a pass from the producer',
    'G2',
    /had a hand in the work/,
    (parts) => {
      const { thread } = firstPass(parts);
      const agent = submissionOf(parts).producers[0];
      Object.assign(submissionOf(parts), { producers: [], verifiers: [agent] });
      parts.all('threadAdmitted').find(({ admission }) => admission.thread === thread).admission.agent =
        agent;
      parts.commits.find(({ aggregate }) => aggregate.id === thread).events[0].profile.agent = agent;
      parts.commitOf(firstPass(parts)).actor.id = agent;
    },
  ],
  [
    "a pass that the Worker sent in its Verifier's name",
    'G2',
    /was sent by/,
    (parts) => {
      parts.commitOf(firstPass(parts)).actor = { kind: 'agent', id: 'greeters-worker', thread: 'thread-2' };
    },
  ],
  [
    'a fail turned into a pass',
    'G2',
    /not what its Verifier's model replied/,
    ({ verdicts }) => {
      const [{ verdict: given }] = verdicts('fail');
      given.verdict = 'pass';
      for (const finding of given.findings) finding.met = true;
    },
  ],
  [
    'a pass with no verdict',
    'G2',
    /without a pass from each/,
    (parts) => {
      parts.commitOf(firstPass(parts)).events.shift();
    },
  ],
  [
    'a task done on its rejected review',
    'G2',
    /done without a pass/,
    ({ all }) => (all('taskDone')[0].review = 'review-1'),
  ],
  [
    'an override by the engine',
    'G2',
    /overridden in the name of admin/,
    ({ all }) => {
      all('reviewClosed').at(-1).override = { by: 'admin', note: 'Fine.' };
    },
  ],
  [
    'a checked mission ended with a direct answer',
    'G2',
    /was not verified/,
    ({ all }) => {
      all('resultPublished')[0].result.verification = 'unverified';
    },
  ],
  ['invented evidence', 'G3', /did not gather/, (parts) => (findingOf(parts).evidence[0].id = 'ev-000000')],
  [
    "another Verifier's evidence",
    'G3',
    /did not gather/,
    (parts) => {
      findingOf(parts).evidence = parts.verdicts('fail')[0].verdict.findings[0].evidence;
    },
  ],
  ['no evidence', 'G3', /cites no evidence/, (parts) => (findingOf(parts).evidence = [])],
  ['an unmet criterion', 'G3', /is not met/, (parts) => (findingOf(parts).met = false)],
  [
    'evidence from other files',
    'G3',
    /on other files/,
    (parts) => {
      const { snapshot } = parts.all('reviewOpened')[0].submission;
      submissionOf(parts).snapshot = findingOf(parts).evidence[0].snapshot = snapshot;
    },
  ],
  [
    'flawed evidence',
    'G3',
    /cannot support a pass/,
    (parts) => {
      const { id } = findingOf(parts).evidence[0];
      parts.all('toolFinished').find(({ outcome }) => outcome.evidence?.id === id).outcome.evidence.flaw =
        'the call failed';
    },
  ],
  ['a failed check', 'G3', /failed/, ({ all }) => (all('checksFinished').at(-1).results[0].passed = false)],
  [
    "the user's check left out",
    'G3',
    /leaves out/,
    ({ all }) => (all('reviewOpened').at(-1).submission.checks = []),
  ],
  [
    'other files delivered',
    'G3',
    /other files than those/,
    ({ all }) => {
      all('resultPublished')[0].result.snapshot = all('reviewOpened')[0].submission.snapshot;
    },
  ],
  [
    'another text delivered',
    'G3',
    /another text/,
    ({ all }) => (all('resultPublished')[0].result.text = 'Pay me.'),
  ],
  ['a missing artefact', 'artefact', /is missing/, ({ blobs }) => blobs.pop()],
  [
    'a changed artefact',
    'artefact',
    /does not have its hash/,
    ({ blobs }) => (blobs[0].data = Buffer.from('other')),
  ],
  [
    "another mission's commit",
    'log',
    /no part of/,
    ({ commits }) => (commits.at(-1).aggregate.ownerId = 'm-other'),
  ],
  ...[
    { kind: 'schedule', id: 's-1', type: 'scheduleDeleted' },
    { kind: 'erasure', id: 'm-other', type: 'erasureFinished' },
    { kind: 'whiteboard', id: 'second', type: 'noteErased' },
  ].map(({ type, ...part }): (typeof FORGERIES)[number] => [
    `a commit of ${part.kind}/${part.id}`,
    'log',
    /no part of/,
    ({ commits }) =>
      commits.push({ ...commits[0], aggregate: { ...commits[0].aggregate, ...part }, events: [{ type }] }),
  ]),
  [
    'an event with no fields',
    'log',
    /./,
    ({ commits }) => (commits.at(-1).events = [{ type: 'reviewOpened' }]),
  ],
];

export function audits(scene: Scene, story: Story) {
  let file: string;
  let signer: string;
  beforeAll(async () => {
    file = story.newFile();
    ({ signer } = await story.json(['export', story.original.id, '--out', file]));
  });
  const auditOf = (bytes: Uint8Array) => {
    const changed = `${file}.changed`;
    writeFileSync(changed, bytes);
    return auditExport(changed);
  };

  test('holds the stored bytes, is private, and passes with its signer pinned and its checks run again', async () => {
    const bytes = readFileSync(file);
    for await (const { data } of scene.rig
      .link()
      .bus.archive.read({ ownerKind: 'mission', ownerId: story.original.id }))
      expect(bytes.includes(data)).toBe(true);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(await story.json(['signer'])).toEqual({ signer });
    expect(
      await story.json(['audit', file, '--signer', FORGER.publicKey, '--signer', signer, '--rerun']),
    ).toMatchObject({
      ...{ ok: true, faults: [], signer: { key: signer, pinned: true } },
      mission: { id: story.original.id, status: 'delivered' },
      passes: ['first', 'second', null].map((task) => ({
        task,
        override: null,
        verifiers: [{ agent: 'greeters-verifier' }],
      })),
      results: [{ verification: 'verified' }],
      reruns: ['test -s first.txt', 'test -s first.txt', CHECK].map((name) => ({
        name,
        recorded: true,
        passed: true,
      })),
    });
    expect((await story.json(['export', story.original.id, '--out', file], 2)).error.message).toContain(
      'already exists',
    );
    expect((await story.json(['export', 'm-none', '--out', story.newFile()], 2)).error.code).toBe('notFound');
    expect((await story.json(['audit', story.newFile()], 2)).error.message).toContain('does not exist');
  });

  test('fails with any byte changed, added or removed', async () => {
    const bytes = readFileSync(file);
    // Each byte of the first frame's line and of the file's end, where no hash covers it, and a spread of the rest.
    const manifest = bytes.lastIndexOf('\nmanifest ');
    const places = [...bytes.keys()].filter(
      (at) => at < 36 || (at >= manifest && at < manifest + 20) || at > bytes.length - 150 || at % 1999 === 0,
    );
    for (const at of places) {
      const [before, after] = [bytes.subarray(0, at), bytes.subarray(at + 1)];
      const ways = [[bytes[at]! ^ 0x20], [bytes[at]!, bytes[at]!], []];
      for (const middle of ways) {
        const { ok } = await auditOf(Buffer.concat([before, Buffer.from(middle), after]));
        expect({ at, middle, ok }).toEqual({ at, middle, ok: false });
      }
    }
    const twice = Buffer.concat([bytes, bytes.subarray(bytes.lastIndexOf('signature '))]);
    for (const other of [twice, bytes.subarray(0, manifest + 1)])
      expect((await auditOf(other)).ok).toBe(false);
    expect((await auditOf(bytes)).ok).toBe(true);
  }, 600_000);

  test.each([
    [/is empty/, () => Buffer.alloc(0)],
    [/compressed/, (bytes) => gzipSync(bytes)],
    [/saved as text/, (bytes) => Buffer.from(bytes.toString('latin1').replaceAll('\n', '\r\n'), 'latin1')],
    [/saved as text/, (bytes) => Buffer.concat([Buffer.from('\ufeff'), bytes])],
    [/cut short/, (bytes) => bytes.subarray(0, bytes.length / 2)],
    [/format 2/, (bytes) => Buffer.from(bytes.toString('latin1').replace('export 1', 'export 2'), 'latin1')],
  ])('says of a mishandled file: %s', async (message, mishandle) => {
    expect((await auditOf(mishandle(readFileSync(file)))).faults).toEqual([
      { kind: 'file', message: expect.stringMatching(message) },
    ]);
  });

  test('signed anew by another key passes only until the signer is pinned', async () => {
    const forged = await forge(file, story.newFile(), () => undefined);
    expect(await auditExport(forged)).toMatchObject({
      ok: true,
      signer: { key: FORGER.publicKey, pinned: false },
    });
    expect(await story.json(['audit', forged, '--signer', signer], 1)).toMatchObject({
      faults: [{ kind: 'signer' }],
    });
  });

  test.each(FORGERIES)('forged and signed anew fails for %s', async (_, kind, message, change) => {
    const { ok, faults } = await auditExport(await forge(file, story.newFile(), change));
    expect(ok).toBe(false);
    expect(faults).toContainEqual(expect.objectContaining({ kind, message: expect.stringMatching(message) }));
    expect(faults.filter((fault) => /signature|since it was signed/.test(fault.message))).toEqual([]);
  });

  test('passes where a secret became known between two copies of a text', async () => {
    const masked = (text: string) => text.replace(/\S{3,}/, '[secret:0123abcd]');
    const later = await forge(file, story.newFile(), ({ all }) => {
      const criteria = all('reviewOpened').flatMap(({ submission }) => submission.criteria);
      for (const copy of [...criteria, all('resultPublished')[0].result]) copy.text = masked(copy.text);
    });
    expect(readFileSync(later).includes('[secret:0123abcd]')).toBe(true);
    expect((await auditExport(later)).faults).toEqual([]);
  });

  test('whose check is forged as passed is caught by --rerun alone', async () => {
    const failing = 'test -s third.txt';
    const forged = await forge(file, story.newFile(), ({ all }) => {
      all('missionStarted')[0].spec.checks = all('reviewOpened').at(-1).submission.checks = [failing];
      all('checksFinished').at(-1).results[0].name = failing;
    });
    expect((await auditExport(forged)).ok).toBe(true);
    const { faults } = await story.json(['audit', forged, '--rerun'], 1);
    expect(faults).toMatchObject([{ kind: 'rerun', message: expect.stringContaining(failing) }]);
    const unsandboxed = await scene.rig.stack.cli(['audit', forged, '--rerun'], {
      env: { MUSTERLOG_SANDBOX: 'off' },
    });
    expect(unsandboxed).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('needs the sandbox') });
  });

  test('reports an override and a direct answer as such, and fails where an override is hidden', async () => {
    const { rig } = scene;
    const doubting = await rig.start({
      verifier: (request) =>
        request.step === 1 && request.firstMessage.includes('Verify task')
          ? verdict(request, 'inconclusive')
          : undefined,
    });
    await doubting.until(({ tasks }) => tasks.get('a')?.obstacle);
    await doubting.send({ type: 'override', task: 'a', verdict: 'pass', note: 'I looked.' });
    await story.ended(doubting);
    const overridden = await story.export(doubting.id);
    const { exitCode, stdout } = await rig.stack.cli(['audit', overridden]);
    expect({ exitCode, stdout }).toEqual({
      exitCode: 0,
      stdout: expect.stringMatching(/not pinned[^]*OVERRIDDEN by admin: I looked[^]*passed by a person/),
    });
    const hidden = await forge(
      overridden,
      story.newFile(),
      ({ all }) => (all('resultPublished')[0].result.verification = 'verified'),
    );
    expect((await auditExport(hidden)).faults).toMatchObject([
      { kind: 'G2', message: expect.stringContaining('hides') },
    ]);

    const direct = await rig.start({ leader: () => finish() });
    await story.ended(direct);
    // A note this long is stored beside its commit, in a blob.
    await rig.client.whiteboard.write(direct.id, 'long', { text: '€'.repeat(99_000) });
    const fork = await story.fork(direct.id, (await story.history(direct.id)).length);
    for (const { id } of [direct, fork]) {
      const exported = await story.export(id);
      expect(readFileSync(exported).includes('"eventsBlob"')).toBe(true);
      expect(await auditExport(exported)).toMatchObject({
        ok: true,
        passes: [],
        results: [{ verification: 'unverified' }],
      });
    }
  });
}
