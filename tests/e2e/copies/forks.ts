import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync, createReadStream } from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import pLimit from 'p-limit';
import { auditExport } from '#archive';
import { MusterlogClient } from '#client';
import { forkMission } from '#core';
import { missionRef, standingOf } from '#domain';
import { ROOT } from '#programs';
import { team, eventually } from '../rig/rig.js';
import { use, allText, planning, task } from '../rig/scripts.js';
import { inTurn, type Scene } from '../teams/scene.js';
import type { Story } from './story.js';

/** MUSTERLOG_TEST_STRIDE=1 forks at every position. */
const STRIDE = Number(process.env.MUSTERLOG_TEST_STRIDE ?? 4);
const firstDone = ({ type, task }) => type === 'taskDone' && task === 'first';
const countOf = (history, type: string) =>
  history.flatMap(({ commit }) => commit.events).filter((event) => event.type === type).length;

export function forks(scene: Scene, story: Story) {
  const spent = async () =>
    (await scene.read('spending { total { usage { modelCalls } } }')).total.usage.modelCalls;

  test('midway, with another model and an instruction, finishes differently and leaves the original alone', async () => {
    const { rig } = scene;
    const { original } = story;
    const [hashes, files, billed, booked] = [
      await story.hashes(original.id),
      await original.files(),
      rig.model.bill.calls,
      await spent(),
    ];
    const at = await story.positionOf(
      original.id,
      ({ type, name }) => type === 'noteExtended' && name === 'style',
    );
    const model = rig.model.env('openai').MUSTERLOG_MODEL!;
    const choices = ['--model', model, '--instruction', 'Answer in French.', '--budget-usd', '2'];
    const { id, ...made } = await story.json(['fork', original.id, '--at', String(at), ...choices]);
    expect(made).toMatchObject({
      status: 'paused',
      origin: { kind: 'fork', mission: original.id, position: at },
      tasks: [
        { id: 'first', state: 'done', attempts: 2 },
        { id: 'second', state: 'producing' },
      ],
      usage: { modelCalls: 0, usd: 0 },
    });
    expect(rig.model.bill.calls).toBe(billed);

    await story.json(['resume', id]);
    const ended = await story.json(['wait', id]);
    const fork = rig.follow(id);
    expect((await story.ended(fork)).spec.budget.microUsd).toBe(2_000_000);
    expect(ended).toMatchObject({ status: 'delivered', deliverable: 'Fini.' });
    expect(await fork.files()).toEqual({ 'first.txt': 'hello', 'second.txt': 'by responses' });
    // The note's addition was stored before the fork, and its result after.
    expect((await scene.read(`mission(id: "${id}") { note(name: "style") { text } }`)).note.text).toBe(
      'Be brief.\n\nNo capitals.',
    );
    const paid = rig.model.bill.calls - billed;
    expect([ended.usage.modelCalls, (await spent()) - booked]).toEqual([paid, paid]);
    const { costs } = await story.json(['cost', id, '--by', 'model']);
    expect(costs.filter(({ usage }) => usage.modelCalls > 0).map(({ key }) => key)).toEqual([model]);
    expect(rig.model.rejections).toEqual([]);

    expect(files).toEqual({ 'first.txt': 'hello', 'second.txt': 'by anthropic' });
    expect([await story.hashes(original.id), await original.files()]).toEqual([hashes, files]);
    expect(await story.json(['compare', original.id, id])).toMatchObject({
      missions: [
        { deliverable: 'Finished.', origin: null },
        { deliverable: 'Fini.', models: [model] },
      ],
      differingFiles: ['second.txt'],
    });
    expect((await rig.stack.cli(['compare', original.id, id])).stdout).toMatch(
      /≠ +Models[^]*second\.txt[^]*Fini\./,
    );
  });

  test('holds the whiteboard, the knowledge and the files of its time, and nothing later', async () => {
    const { original } = story;
    const fork = await story.fork(original.id, await story.positionOf(original.id, firstDone));
    expect((await scene.read(`mission(id: "${fork.id}") { note(name: "style") { text } }`)).note.text).toBe(
      'Be brief.',
    );
    await scene.files(`mission: "${fork.id}"`);
    const found = await scene.rig.client.knowledge.search({ mission: fork.id }, 'high water');
    expect(JSON.stringify(found)).toContain('ten past six');
    const { workspaces } = scene.rig.link();
    const { snapshot } = (await fork.state()).tasks.get('first')!.result!;
    expect(await workspaces.filesIn(fork.id, snapshot)).toEqual(['first.txt']);
    expect(await workspaces.has(fork.id, (await original.state()).snapshot)).toBe(false);
  });

  test('at any position is delivered, pays only for what was left, and passes its audit', async () => {
    const { original } = story;
    const history = await story.history(original.id);
    const start = await story.positionOf(original.id, ({ type }) => type === 'missionStarted');
    const positions = history
      .map((_, index) => index + 1)
      .filter((at) => at >= start && (history.length - at) % STRIDE === 0);
    expect(positions.length).toBeGreaterThan(12);
    const files = await original.files();
    await pLimit(3).map(positions, async (at) => {
      const fork = await story.fork(original.id, at, { resume: true });
      const { ended } = await story.ended(fork);
      const { usage } = await scene.rig.client.missions.get(fork.id);
      const { faults } = await auditExport(await story.export(fork.id));
      expect({ at, ended, faults, files: await fork.files(), usage }).toMatchObject({
        ...{ at, ended: { outcome: 'delivered' }, faults: [], files },
        usage: { modelCalls: countOf(history.slice(at), 'callAnswered'), failedCalls: 0 },
      });
    });
    expect(scene.rig.model.rejections).toEqual([]);
  }, 900_000);

  test('learns nothing from a rejection that its original had', async () => {
    const { original } = story;
    const at = await story.positionOf(original.id, ({ outcome }) => outcome === 'rejected');
    const fork = await story.fork(original.id, at, { resume: true });
    await story.ended(fork);
    const credits = (await fork.events('taskDone')).map(({ credit }) => credit);
    expect(credits).toHaveLength(2);
    expect(credits.filter(({ fix }) => fix)).toEqual([]);
    const lessons = await scene.lessonsOf(`scope: team, owner: "${story.team}"`);
    expect(lessons).toHaveLength(1);
    const sources = lessons[0].sources.map(({ work }) => work.mission);
    for (const id of sources.filter((mission) => mission !== original.id))
      expect((await scene.rig.follow(id).state()).origin!.position).toBeLessThan(at);
  });

  test('of a fork, and of an ended mission with an instruction, goes on', async () => {
    const { original } = story;
    const first = await story.fork(original.id, await story.positionOf(original.id, firstDone));
    const second = await story.fork(first.id, (await story.history(first.id)).length, { resume: true });
    expect((await story.ended(second)).result).toMatchObject({ verification: 'verified' });
    const end = (await story.history(original.id)).length;
    const followUp = await story.fork(original.id, end, {
      instruction: `Once more, with ghp_${'a1B2'.repeat(9)}`,
    });
    expect(standingOf(await followUp.state()).status).toBe('paused');
    expect((await followUp.state()).messages.at(-1)!.text).toMatch(/^Once more, with \[secret:\w+\]$/);
  });

  test('repeats no outside call, whether it was approved, started or only asked for', async () => {
    const { rig } = scene;
    const cwd = path.join(rig.stack.home, 'till');
    mkdirSync(cwd);
    writeFileSync(
      path.join(cwd, 'pages.json'),
      JSON.stringify([{ tools: [{ name: 'pid', inputSchema: { type: 'object' } }] }]),
    );
    const till = {
      command: process.execPath,
      args: [path.join(ROOT, 'tests/integration/mcp-server.mjs')],
      cwd,
    };
    writeFileSync(path.join(rig.stack.home, 'mcp.json'), JSON.stringify({ mcpServers: { till } }));
    const made = () => readFileSync(path.join(cwd, 'calls'), 'utf8').trim().split('\n').length;
    const run = await rig.start(
      { worker: inTurn(use('mcp__till__pid')) },
      { team: team({ safety: 'strict' }, { worker: { mcpServers: ['till'] } }) },
    );
    const [asked] = (await run.settled()).requests.keys();
    await run.send({ type: 'approve' });
    await story.ended(run);
    expect(made()).toBe(1);

    const told = async (holds) => {
      const fork = await story.fork(run.id, await story.positionOf(run.id, holds), { resume: true });
      await story.ended(fork);
      return (await fork.thread('thread-2')).transcript.find(({ kind }) => kind === 'results')!.results[0]
        .output;
    };
    expect(await told(({ reply }) => reply?.toolCalls[0]?.name === 'mcp__till__pid')).toContain(
      'the original may have made it',
    );
    expect(await told(({ answer }) => answer === 'approved')).toContain('its approval is void');
    expect(await told(({ type }) => type === 'rulingReceived')).toContain('its approval is void');
    expect(await told(({ type }) => type === 'toolStarted')).toContain('its outcome is unknown');
    expect(made()).toBe(1);

    const waiting = await story.fork(
      run.id,
      await story.positionOf(run.id, ({ type }) => type === 'requestOpened'),
      { resume: true },
    );
    expect(await waiting.attempt({ type: 'approve', request: asked })).toMatchObject({ ok: false });
    await waiting.send({ type: 'approve' });
    await story.ended(waiting);
    expect(made()).toBe(2);
  });

  test('keeps its sources, outlives the erasure of its original, and its built-in checks run again offline', async () => {
    const quotation = 'handled 412,000 containers in the past year';
    const cited = (request) =>
      `## Findings\n\nIt grew. [${/Source (src-\w+),/.exec(allText(request))![1]}: "${quotation}"]\n`;
    const worker = inTurn(use('fetch_page', { url: `${scene.web.site.url}/harbour/report` }), (request) =>
      use('write_file', { path: 'notes.md', content: cited(request) }),
    );
    const run = await scene.rig.start(
      { leader: planning(task('volume', { worker: 'researcher' })), worker },
      { team: 'research' },
    );
    await story.ended(run);
    const fork = await story.fork(
      run.id,
      await story.positionOf(run.id, ({ type }) => type === 'sourceStored'),
    );
    await story.json(['erase', run.id, '--yes']);
    await eventually('the original is gone', async () => (await story.history(run.id)).length === 0);
    await expect(story.fork(run.id, 5)).rejects.toMatchObject({ code: 'notFound' });
    await fork.send({ type: 'resume' });
    expect((await story.ended(fork)).ended!.outcome).toBe('delivered');
    expect(await fork.events('sourceStored')).toEqual([]);
    const { reruns } = await story.json(['audit', await story.export(fork.id), '--rerun']);
    expect(reruns).toContainEqual(expect.objectContaining({ name: '@citations', passed: true }));
  });

  test('needs an operator of its team, an export a viewer of it, and an import or a backup an admin', async () => {
    const { id } = story.original;
    const as = async (role: string, teams?: string[], channel?: string) => {
      const { secret } = await scene.rig.client.keys.create({
        name: `k${randomUUID().slice(0, 8)}`,
        role,
        teams,
      });
      return new MusterlogClient({ url: scene.rig.stack.url, token: secret, channel }).copies;
    };
    const outcomesOf = async (copies) => {
      const file = await story.export(id);
      const tries = [
        copies.export(id).then(buffer),
        copies.fork(id, { position: 20 }),
        copies.import(() => createReadStream(file)),
        copies.backup().then(buffer),
      ];
      return (await Promise.allSettled(tries))
        .map(({ reason }) =>
          reason
            ? /forbidden|not_?found|A person must/i.test(reason.code + reason.message)
              ? 'no'
              : reason
            : 'yes',
        )
        .join(' ');
    };
    expect(await outcomesOf(await as('viewer'))).toBe('yes no no no');
    expect(await outcomesOf(await as('operator', [story.team]))).toBe('yes yes no no');
    expect(await outcomesOf(await as('operator', ['default']))).toBe('no no no no');
    expect(await outcomesOf(await as('admin', undefined, 'mcp'))).toBe('yes yes no no');
    expect(await outcomesOf(await as('admin'))).toBe('yes yes yes yes');
  });

  test('that was cut short is left alone by the engine, takes no command, and is finished by a repeat', async () => {
    const { bus } = scene.rig.link();
    const { original } = story;
    const position = await story.positionOf(original.id, firstDone);
    const request = {
      id: 'm-cut-short',
      source: original.id,
      position,
      commandId: 'once',
      unsandboxed: false,
      resume: true,
      actor: { kind: 'person', id: 'admin' },
    };
    let left = position - 10;
    const failing = Object.assign(Object.create(bus.archive), {
      append: (...args) => (left-- > 0 ? bus.archive.append(...args) : Promise.reject(new Error('Cut.'))),
    });
    await expect(forkMission({ ...bus, archive: failing }, request)).rejects.toThrow('Cut.');
    await expect(scene.rig.client.missions.stop(request.id)).rejects.toThrow('still being copied');
    await expect(story.export(request.id)).rejects.toThrow('still being copied');
    // A whole mission passes through the engine meanwhile.
    await story.ended(await scene.rig.start({}));
    expect(await story.history(request.id)).toHaveLength(position - 10);

    await Promise.all([forkMission(bus, request), forkMission(bus, request)]);
    const fork = scene.rig.follow(request.id);
    expect((await story.ended(fork)).ended!.outcome).toBe('delivered');
    expect(await fork.events('missionCopied')).toHaveLength(1);
  });

  test('is made once for one key, and a refusal leaves nothing behind', async () => {
    const { original } = story;
    const { client, link } = scene.rig;
    const position = await story.positionOf(original.id, firstDone);
    const fork = (more: object, id = original.id) => client.copies.fork(id, { position, ...more });
    const [one, two] = await Promise.all([fork({ idempotencyKey: 'k' }), fork({ idempotencyKey: 'k' })]);
    expect(two).toEqual(one);
    await expect(fork({ idempotencyKey: 'k', position: position - 1 })).rejects.toThrow('Give a new key');
    expect((await link().aggregates.missions.load(missionRef(one.id)))!.origin).toMatchObject({ position });

    const before = (await Array.fromAsync(client.missions.list())).length;
    await expect(fork({}, 'm-none')).rejects.toMatchObject({ code: 'notFound' });
    await expect(fork({}, 'a.>')).rejects.toMatchObject({ code: 'notFound' });
    await expect(fork({ position: 0 })).rejects.toThrow('from 1');
    await expect(fork({ position: 1 })).rejects.toThrow('had not started');
    await expect(fork({ position: 100_000 })).rejects.toThrow(/positions 1 to \d+/);
    await expect(fork({ model: 'nowhere/model' })).rejects.toMatchObject({ code: 'invalid' });
    await expect(fork({ model: scene.rig.stack.env.MUSTERLOG_MODEL, agents: ['nobody'] })).rejects.toThrow(
      'was not a member',
    );
    await expect(fork({ budgetUsd: -1 })).rejects.toMatchObject({ code: 'invalid' });
    await expect(fork({ instruction: ' ' })).rejects.toThrow('empty');
    expect(await Array.fromAsync(client.missions.list())).toHaveLength(before);
  });
}
