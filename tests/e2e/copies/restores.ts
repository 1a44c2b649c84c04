import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { ArchiveFile, auditExport } from '#archive';
import { missionRef, standingOf } from '#domain';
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
  let refusing = (_mission: string) => false;
  const receiver = createServer(async (request, response) => {
    const { type, data } = JSON.parse(await text(request));
    if (refusing(data.mission)) return void response.writeHead(503).end();
    heard.push({ id: String(request.headers['webhook-id']), type, mission: data.mission });
    response.end();
  });
  const heardOf = ({ id }: { id: string }) =>
    heard.filter(({ mission }) => mission === id).map(({ type }) => type);
  const held = gate();
  let backup: string;
  let schedule: string;
  let runs: Record<'owed' | 'done' | 'calling' | 'asking' | 'later' | 'half', Run>;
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
    // A reader that has stopped makes all that follows be handled again after the restore.
    await (
      await rig.link().bus.feed.share('gone', async () => undefined)
    )();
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
    refusing = (mission) => ![done.id, calling.id, asking.id].includes(mission);
    const owed = await rig.start({});
    await story.ended(owed);
    await eventually(
      'its reports wait',
      async () =>
        (await scene.read(`webhookDeliveries(webhook: "${webhook}", mission: "${owed.id}") { tries }`))
          .length === 2,
    );
    before = await overview();
    backup = story.newFile();
    await story.json(['backup', '--out', backup]);

    refusing = (mission) => mission === owed.id;
    held.open();
    const files = { 'large.txt': randomBytes(6_000_000).toString('base64') };
    const [whole, half] = [await rig.start(CAST), await rig.start({}, { files })];
    await Promise.all([whole, half, calling].map(story.ended));
    for (let line = 0; line < 200; line++)
      await rig.client.whiteboard.write(half.id, 'lines', { text: `Line ${line}.`, append: true });
    const checking = await story.positionOf(whole.id, ({ type }) => type === 'checksRequested');
    const fork = await story.fork(whole.id, checking);
    later = {
      whole: await story.export(whole.id),
      midway: await story.export(fork.id),
      cut: await story.export(half.id),
    };
    runs = { owed, done, calling, asking, later: whole, half };
  });
  afterAll(() => receiver.close().closeAllConnections());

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
  });

  test('comes back with open missions and schedules paused, approvals void, what was owed sent, and nothing sent again', async () => {
    const { rig } = scene;
    const { owed, done, calling, asking } = runs;
    const [request] = (await asking.state()).requests.keys();
    let sent, billed;
    await rig.restart(async () => {
      [sent, billed] = [heard.length, rig.model.bill.calls];
      refusing = () => false;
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
    await eventually('what was owed is sent', () => heardOf(owed).length > 1);
    expect(heardOf(owed)).toEqual(['mission.started', 'mission.result']);
    const [old, fresh] = [heard.slice(0, sent), heard.slice(sent)];
    expect(fresh.filter(({ mission }) => ![owed.id, calling.id, asking.id].includes(mission))).toEqual([]);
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
  });

  test('an open mission arrives paused with its checks held, and goes on when it is resumed', async () => {
    const { id } = await scene.rig.client.copies.import(() => createReadStream(later.midway));
    const run = scene.rig.follow(id);
    const mission = await run.state();
    expect(standingOf(mission).status).toBe('paused');
    expect([...mission.jobs.values()]).toMatchObject([{ kind: 'checks', stalled: expect.any(String) }]);
    await run.send({ type: 'resume' });
    expect((await story.ended(run)).ended!.outcome).toBe('delivered');
  });

  test('an import whose gateway is killed midway is finished by a repeat, also by two at once', async () => {
    const { rig } = scene;
    const { id } = runs.half;
    const { archive, feed } = rig.link().bus;
    const [gateways, billed] = [await rig.pids('gateway'), rig.model.bill.calls];
    const load = () => rig.client.copies.import(() => createReadStream(later.cut));
    const imports = Promise.all([load(), load()]);
    for await (const { commit } of feed.follow(missionRef(id), 0, AbortSignal.timeout(100_000)))
      if (commit.version === 3) break;
    for (const pid of gateways) process.kill(pid, 'SIGKILL');
    expect(await archive.standing(missionRef(id))).toBe('open');
    await expect(runs.half.send({ type: 'resume' })).rejects.toThrow('still being copied');

    await imports;
    expect(await story.history(id)).toHaveLength((await auditExport(later.cut)).commits + 1);
    expect(await rig.client.missions.get(id)).toMatchObject({ status: 'delivered' });
    expect((await runs.half.files())['large.txt']).toHaveLength(8_000_000);
    expect(rig.model.bill.calls).toBe(billed);
  });

  test('an erased mission is not imported again, and the read models equal a rebuild of them', async () => {
    await story.json(['erase', runs.later.id, '--yes']);
    expect((await story.json(['import', later.whole], 2)).error.message).toContain('has been erased');
    expect(await story.json(['replay', '--check'])).toMatchObject({ state: 'equal' });
    expect(await scene.rig.link().bus.parking.list()).toEqual([]);
  });
}
