import { once } from 'node:events';
import { createReadStream, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { ArchiveFile, auditExport } from '#archive';
import { CommitCopier } from '#core';
import { standingOf } from '#domain';
import { connectBus, withRestore } from '#event-log';
import { launchStack } from '#launcher';
import { busSettings, readSettings } from '#platform';
import { temporaryHome } from '#testing';
import { inPipe } from '../cli/terminal.js';
import { eventually, type Run } from '../rig/rig.js';
import { gate, planning, task, use } from '../rig/scripts.js';
import type { Scene } from '../teams/scene.js';
import { forge, FORGER } from './forge.js';
import { CAST, type Story } from './story.js';

const KEY = 'sk-a-key-that-was-saved-in-the-console';
const SILENT = { info() {}, warn() {}, error() {} };

export function restores(scene: Scene, story: Story) {
  const heard: { id: string; type: string; mission: string }[] = [];
  const receiver = createServer(async (request, response) => {
    const { type, data } = JSON.parse(await text(request));
    heard.push({ id: String(request.headers['webhook-id']), type, mission: data.mission });
    response.end();
  });
  const heardOf = ({ id }: { id: string }) =>
    heard.filter(({ mission }) => mission === id).map(({ type }) => type);
  const held = gate();
  let backup: string;
  let schedule: string;
  let runs: Record<'done' | 'calling' | 'asking' | 'later' | 'half', Run>;
  let later: Record<'whole' | 'midway' | 'cut', string>;
  let before;

  const overview = async () => ({
    original: await scene.rig.client.missions
      .get(story.original.id)
      .then(({ cursor, ...mission }) => mission),
    hashes: await story.hashes(story.original.id),
    lessons: (await scene.lessonsOf(`scope: team, owner: "${story.team}"`)).map(({ id, text }) => ({
      id,
      text,
    })),
    signer: await scene.rig.client.copies.signer(),
    settings: await scene.read('modelSettings { providers { name hasKey source } }'),
  });

  beforeAll(async () => {
    const { rig } = scene;
    await once(receiver.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${receiver.address().port}`;
    const webhook = await scene.must('createWebhook', `input: { kind: report, name: "all", url: "${url}" }`);
    await rig.client.graphql(
      `mutation { saveProvider(provider: "deepseek", connection: { baseUrl: "${rig.model.url}/v1", apiKey: "${KEY}" }) { refusal { message } } }`,
    );
    schedule = (await rig.client.schedules.create({ goal: 'Every year.' }, { timing: { cron: '0 0 1 1 *' } }))
      .id;
    const [done, calling, asking] = await Promise.all([
      rig.start({}),
      rig.start({
        worker: (request) =>
          request.step === 0 ? use('write_file', { path: 'kept.txt', content: 'kept' }) : held.pass(),
      }),
      rig.start({ leader: planning(task('a'), task('b')) }, { approvePlans: false }),
    ]);
    await Promise.all([story.ended(done), held.reached, asking.settled()]);
    await eventually('every report is recorded as sent', async () => {
      const lists = await Promise.all(
        [done, calling, asking].map(({ id }) =>
          scene.read(`webhookDeliveries(webhook: "${webhook}", mission: "${id}") { nextTryAt }`),
        ),
      );
      return (
        heardOf(done).includes('mission.result') &&
        heardOf(asking).includes('mission.decision') &&
        lists.flat().every(({ nextTryAt }) => !nextTryAt)
      );
    });
    before = await overview();
    backup = story.newFile();
    await story.json(['backup', '--out', backup]);

    held.open();
    const [whole, half] = [await rig.start(CAST), await rig.start({})];
    await Promise.all([whole, half, calling].map(story.ended));
    const checking = await story.positionOf(whole.id, ({ type }) => type === 'checksRequested');
    const fork = await story.fork(whole.id, checking);
    later = {
      whole: await story.export(whole.id),
      midway: await story.export(fork.id),
      cut: await story.export(half.id),
    };
    runs = { done, calling, asking, later: whole, half };
  }, 240_000);
  afterAll(() => void receiver.close());

  test('holds no key in the clear, and is not restored over data or when it is damaged', async () => {
    const bytes = readFileSync(backup);
    expect([bytes.includes('musterlog-credentials'), bytes.includes(KEY)]).toEqual([true, false]);
    expect((await story.json(['restore', backup], 2)).error.message).toContain('is running');
    const other = await temporaryHome();
    try {
      const restore = (file: string, env = {}) =>
        inPipe(['restore', file, '--json'], { ...other.env, ...env });
      const refused = (message: string) => ({ exitCode: 2, stderr: expect.stringContaining(message) });
      expect(await restore(backup, { NATS_URL: scene.rig.stack.env.NATS_URL })).toMatchObject(
        refused('has data'),
      );
      writeFileSync(`${backup}.cut`, bytes.subarray(0, -300));
      expect(await restore(`${backup}.cut`)).toMatchObject(refused('cut short'));
      expect(await restore(later.whole)).toMatchObject(refused('It is an export, not a backup'));

      const nats = await launchStack({ env: other.env, only: { servers: ['nats'], services: [] } });
      try {
        const settings = busSettings(readSettings(nats.servers));
        const bus = await connectBus(settings, SILENT);
        const stop = await bus.feed.share('reader', async () => undefined);
        await expect(withRestore(settings, async () => undefined)).rejects.toThrow('Services are running');
        await stop();
        await bus.close();
        await withRestore(settings, async ({ put, flush }) => {
          await put({ kind: 'commit', subject: 'log.0.mission.m-1.mission.m-1', data: Buffer.from('{}') });
          await flush();
        });
        await expect(connectBus(settings, SILENT)).rejects.toThrow('has not finished');
      } finally {
        await nats.stop();
      }
      const again = await restore(backup);
      expect(again).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('"sameSecret":false') });
      expect(await restore(backup)).toMatchObject(refused('has data'));
    } finally {
      await other.remove();
    }
  }, 300_000);

  test('comes back with open missions and schedules paused, approvals void, and nothing sent again', async () => {
    const { rig } = scene;
    const { done, calling, asking } = runs;
    const [request] = (await asking.state()).requests.keys();
    let sent, billed;
    await rig.restart(async () => {
      [sent, billed] = [heard.length, rig.model.bill.calls];
      for (const folder of ['nats', 'mongodb', 'temporal'])
        rmSync(path.join(rig.stack.home, folder), { recursive: true });
      expect(await story.json(['restore', backup])).toMatchObject({
        ...{ sameSecret: true, unreadable: [], pausedSchedules: [schedule] },
        pausedMissions: expect.arrayContaining([calling.id, asking.id]),
      });
    });
    await eventually('the read models are there', () => rig.client.missions.get(asking.id));
    expect(await eventually('all is projected', overview)).toEqual(before);
    expect(await rig.client.schedules.get(schedule)).toMatchObject({ paused: true });
    for (const run of [calling, asking])
      expect(standingOf(await run.state())).toMatchObject({
        status: 'paused',
        reason: expect.stringContaining('Restored'),
      });
    expect(await asking.attempt({ type: 'approve', request })).toMatchObject({ ok: false });
    expect(rig.model.bill.calls).toBe(billed);

    await Promise.all([calling.send({ type: 'resume' }), asking.send({ type: 'resume' })]);
    await asking.send({ type: 'approve' });
    for (const run of [calling, asking]) expect((await story.ended(run)).ended!.outcome).toBe('delivered');
    expect(await calling.files()).toEqual({ 'kept.txt': 'kept' });
    // The call that was under way may have been billed.
    expect((await rig.client.missions.get(calling.id)).usage.failedCalls).toBe(1);
    await eventually('the end is reported', () => heardOf(asking).includes('mission.result'));
    const [old, fresh] = [heard.slice(0, sent), heard.slice(sent)];
    expect(fresh.filter(({ mission }) => ![calling.id, asking.id].includes(mission))).toEqual([]);
    // What the first stack sent after its backup is sent again, under the same id.
    const repeats = fresh.filter(({ id }) => old.some((one) => one.id === id));
    expect(
      repeats.filter(({ mission, type }) => mission !== calling.id || type !== 'mission.result'),
    ).toEqual([]);
    expect(heardOf(done).filter((type) => type === 'mission.result')).toHaveLength(1);
  }, 400_000);

  test('an import keeps every byte, repeats no effect, and changes nothing the second time', async () => {
    const { rig } = scene;
    const { id } = runs.later;
    const [billed, told, lessons] = [
      rig.model.bill.calls,
      heardOf({ id }),
      await scene.lessonsOf(`mission: "${id}"`),
    ];
    await expect(rig.client.missions.get(id)).rejects.toMatchObject({ code: 'NOT_FOUND' });
    const { signer } = before;
    expect(
      (await story.json(['import', later.whole, '--signer', FORGER.publicKey], 2)).error.message,
    ).toContain('not a key that you named');
    const forged = await forge(
      later.whole,
      story.newFile(),
      ({ verdicts }) => (verdicts('pass')[0].verdict.findings[0].evidence = []),
    );
    expect((await story.json(['import', forged], 2)).error.message).toContain('cites no evidence');
    expect(await story.history(id)).toEqual([]);

    expect(await story.json(['import', later.whole, '--signer', signer])).toEqual({
      id,
      imported: true,
      signer,
    });
    const hashes = await story.hashes(id);
    expect(await story.json(['import', later.whole])).toEqual({ id, imported: false, signer });
    expect(await story.json(['status', id])).toMatchObject({ status: 'delivered', deliverable: 'Finished.' });
    expect(await runs.later.files()).toEqual({ 'first.txt': 'hello', 'second.txt': 'by anthropic' });
    const commitsIn = (file: string) =>
      ArchiveFile.with(file, 'export', async (open) =>
        (await Array.fromAsync(open.frames()))
          .filter(({ kind }) => kind === 'commit')
          .map(({ data }) => String(data)),
      );
    const again = await story.export(id);
    expect((await commitsIn(again)).slice(0, -1)).toEqual(await commitsIn(later.whole));
    expect(await auditExport(again)).toMatchObject({
      ok: true,
      mission: { origin: { kind: 'import', signer } },
    });
    const other = await forge(
      later.whole,
      story.newFile(),
      ({ commits }) => (commits[0].commandId = 'other'),
    );
    expect((await story.json(['import', other], 2)).error.message).toContain('another history');
    expect(rig.model.bill.calls).toBe(billed);

    const witness = await rig.start({});
    await eventually('a later mission is reported', () => heardOf(witness).includes('mission.result'));
    expect([await story.hashes(id), heardOf({ id }), await scene.lessonsOf(`mission: "${id}"`)]).toEqual([
      hashes,
      told,
      lessons,
    ]);
  }, 240_000);

  test('an open mission arrives paused with its checks held, and goes on when it is resumed', async () => {
    const { id } = await scene.rig.client.copies.import(() => createReadStream(later.midway));
    const run = scene.rig.follow(id);
    const mission = await run.state();
    expect(standingOf(mission).status).toBe('paused');
    expect([...mission.jobs.values()]).toMatchObject([{ kind: 'checks', stalled: expect.any(String) }]);
    await run.send({ type: 'resume' });
    expect((await story.ended(run)).ended!.outcome).toBe('delivered');
  });

  test('an import that was cut short is finished by a repeat, also by two at once', async () => {
    const { rig } = scene;
    const { id } = runs.half;
    const frames = await ArchiveFile.with(later.cut, 'export', (file) => Array.fromAsync(file.frames()));
    const commits = frames.filter(({ kind }) => kind === 'commit');
    const copier = new CommitCopier(rig.link().bus.archive, 'A clash.');
    for (const { data } of commits.slice(0, 12)) await copier.copy(JSON.parse(String(data)).aggregate, data);
    await expect(rig.client.missions.resume(id)).rejects.toThrow('still being copied');

    const billed = rig.model.bill.calls;
    await Promise.all([1, 2].map(() => rig.client.copies.import(() => createReadStream(later.cut))));
    expect(await story.history(id)).toHaveLength(commits.length + 1);
    expect(await rig.client.missions.get(id)).toMatchObject({ status: 'delivered' });
    expect(rig.model.bill.calls).toBe(billed);
  });
}
