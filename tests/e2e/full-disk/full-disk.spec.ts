import { randomBytes } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { packFolder } from '#client';
import { ROOT } from '#programs';
import { eventually } from '../rig/rig.js';
import { finish, gate, use } from '../rig/scripts.js';
import { startCrampedStack, type CrampedStack } from './cramped-stack.js';

const MIB = 2 ** 20;
/** More than the last page of any file has left. */
const long = () => randomBytes(6000).toString('hex');
const MAKE_FILES = use('run_command', {
  command: `echo ran >> runs.txt; head -c ${2 * MIB} /dev/urandom > large.bin`,
});

type Started = Awaited<ReturnType<CrampedStack['start']>>;

let stack: CrampedStack;
beforeAll(async () => {
  stack = await startCrampedStack();
}, 240_000);
afterEach(() => stack.makeRoom());
afterAll(() => stack.stop());

/** Gives a function that waits until the process has logged this from now on. */
async function listenTo(name: string, words: RegExp) {
  const before = (await stack.log(name)).length;
  return () =>
    eventually(`${name} says ${words}`, async () => words.test((await stack.log(name)).slice(before)));
}

async function delivered(id: string) {
  const { missions } = stack.client;
  await eventually('the delivery', async () => (await missions.get(id)).status === 'delivered');
}

async function expectFilesMadeOnce({ id, steps }: Started) {
  await delivered(id);
  const { missions } = stack.client;
  expect(String(await missions.file(id, 'runs.txt'))).toBe('ran\n');
  expect((await missions.file(id, 'large.bin')).length).toBe(2 * MIB);
  expect(steps('worker')).toEqual([0, 1]);
  const claims = await Array.fromAsync(missions.events(id, { types: ['turnClaimed'] }));
  expect(claims.filter(({ data }) => (data as { takeover: boolean }).takeover)).toEqual([]);
}

const upload = (key: string) =>
  stack.client.missions.upload(() => packFolder(path.join(ROOT, 'docs')), { idempotencyKey: key });

// It comes first, while Temporal's journal still grows. A journal that has come round again has room inside.
it('the disk under Temporal: work goes on, and a sleeper wakes once there is room', async () => {
  const fails = await listenTo('leader', /Failed to signalWithStart/);
  await stack.fill('temporal');
  const sleeper = await stack.start({
    leader: ({ step }) => (step === 0 ? use('sleep', { seconds: 1, reason: 'A nap.' }) : finish()),
  });
  await fails();
  await delivered((await stack.start({})).id);
  expect(sleeper.steps('leader')).toEqual([0]);
  await stack.makeRoom();
  await eventually('the wake-up', () => sleeper.steps('leader').length === 2);
});

describe('the disk under NATS', () => {
  it('refuses commands and uploads by name, keeps a paid reply, and survives a restart while full', async () => {
    const { missions } = stack.client;
    const earlier = await Array.fromAsync(missions.list());
    const held = gate();
    const run = await stack.start({
      worker: ({ step }) =>
        step === 0 ? held.pass().then(() => ({ ...MAKE_FILES, text: long() })) : undefined,
    });
    await held.reached;
    const waits = await listenTo('worker', /disk under NATS.*Waiting for room/);
    await stack.fill('nats');
    held.open();
    await waits();

    const refusal = { code: 'DISK_FULL', message: expect.stringContaining('The disk under NATS') };
    const goal = long();
    const start = () => missions.start({ goal, approvePlans: true }, { idempotencyKey: 'refused' });
    await expect(start()).rejects.toMatchObject(refusal);
    await expect(upload('to-nats')).rejects.toMatchObject(refusal);
    expect(await stack.cli(['say', run.id, long()])).toMatchObject({ exitCode: 1, stderr: refusal.message });

    process.kill(stack.pidOf('nats')!, 'SIGKILL');
    await expect(start()).rejects.toMatchObject(refusal);
    expect((await missions.get(run.id)).status).toBe('running');

    await stack.makeRoom();
    await delivered(run.id);
    expect([run.steps('worker'), String(await missions.file(run.id, 'runs.txt'))]).toEqual([[0, 1], 'ran\n']);
    await delivered((await start()).id);
    expect(await Array.fromAsync(missions.list())).toHaveLength(earlier.length + 2);
  });

  it("keeps a command's files while the log has room and their blob has none", async () => {
    const waits = await listenTo('worker', /disk under NATS.*Waiting for room/);
    await stack.fill('nats', MIB);
    const run = await stack.start({ worker: ({ step }) => (step === 0 ? MAKE_FILES : undefined) });
    await waits();
    await stack.makeRoom();
    await expectFilesMadeOnce(run);
  });
});

describe('the disk under workspaces', () => {
  it.each([
    ['a command can start', 0],
    ["a command's files can be saved", 3 * MIB],
  ])('holds the Worker until %s, and refuses an upload', async (_, left) => {
    const waits = await listenTo('worker', /holds workspaces.*Waiting for room/);
    await stack.fill('work', left);
    const run = await stack.start({ worker: ({ step }) => (step === 0 ? MAKE_FILES : undefined) });
    await waits();
    if (left === 0)
      await expect(upload('to-work')).rejects.toMatchObject({
        code: 'DISK_FULL',
        message: expect.stringContaining('holds workspaces and uploads'),
      });
    await stack.makeRoom();
    await expectFilesMadeOnce(run);
  });
});

it('the disk under MongoDB: missions go on, queries are refused by name, and all shows once there is room', async () => {
  // Its journal is set aside beforehand, so it fails only at its next checkpoint or start. A start frees some room.
  const fails = await listenTo('mongodb', /No space left on device/);
  const stopFilling = await stack.keepFull('mongodb');
  let run: Started;
  try {
    process.kill(stack.pidOf('mongodb')!, 'SIGKILL');
    await fails();
    run = await stack.start({});
    await eventually('the final review', () => run.steps('verifier').length === 4);
    await eventually('a refusal', async () =>
      (await stack.cli(['status', run.id])).stderr.includes('The disk under MongoDB is full'),
    );
  } finally {
    await stopFilling();
  }
  await stack.makeRoom();
  await delivered(run.id);
});

describe("the disk under the CLI's files", () => {
  it('names the cause, and leaves no part of an export, a backup, a patch or a folder', async () => {
    const run = await stack.start({ worker: ({ step }) => (step === 0 ? MAKE_FILES : undefined) });
    await delivered(run.id);
    const out = path.join(stack.folder('out'), 'saved');
    await stack.fill('out', MIB);
    const commands = [['export', run.id], ['backup'], ['download', run.id], ['wait', run.id]];
    for (const args of [
      ...commands.map((words) => [...words, '--out', out]),
      ['patch', run.id, '--out', out],
    ]) {
      const { exitCode, stderr } = await stack.cli(args);
      expect({ args, failed: exitCode !== 0, stderr }).toEqual({
        args,
        failed: true,
        stderr: expect.stringMatching(/disk (that )?is full/),
      });
      expect(await readdir(stack.reach(stack.folder('out')))).toEqual(['filler']);
    }

    await stack.fill('out', 4096);
    expect(await stack.cliInto(out, ['events', run.id, '--json'])).toMatchObject({
      exitCode: 1,
      stderr: 'musterlog: The output is incomplete, because its disk is full.',
    });
  });

  it('refuses to start a stack in a home that is full', async () => {
    await stack.fill('out');
    const { exitCode, stderr } = await stack.cli(['up'], {
      MUSTERLOG_HOME: path.join(stack.folder('out'), 'home'),
    });
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('no space left on device')]);
  });
});

it('has lost nothing: the read models equal those rebuilt from the log', async () => {
  expect(await stack.cli(['replay', '--check'])).toMatchObject({ exitCode: 0 });
  expect([await stack.client.replay.parked(), stack.model.rejections]).toEqual([[], []]);
});
