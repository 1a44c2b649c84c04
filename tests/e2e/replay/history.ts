import { beforeAll, expect, test } from '@jest/globals';
import { missionCommits } from '#core';
import { eventually } from '../rig/rig.js';
import { asking, writing, type Scene } from './scene.js';

export function history(scene: Scene) {
  let id, events;
  const where = (holds) => events.filter(holds).map(({ cursor }) => cursor);
  const first = (type, task?) =>
    events.find((event) => event.type === type && (!task || event.task === task));

  beforeAll(async () => {
    const run = await scene.rig.start(writing('A "Kestrel" was seen.'));
    expect((await run.settled()).status).toBe('delivered');
    id = run.id;
    events = await scene.json('events', id);
  });

  test('numbers the commits of all its aggregates from 1, as a fork counts them', async () => {
    const commits = await missionCommits(scene.rig.link().bus.feed, id);
    expect(events.map(({ position, type }) => [position, type])).toEqual(
      commits.flatMap(({ commit }, index) => commit.events.map(({ type }) => [index + 1, type])),
    );
    const { stdout } = await scene.rig.stack.cli(['events', id, '--type', 'threadOpened', '--to', '2']);
    expect(stdout).toMatch(/^ +2 {2}\S+ \S+ {2}thread-1 +engine +threadOpened +← 1 /);
  });

  test.each([
    [['--aggregate', 'whiteboard'], (event) => event.aggregate.kind === 'whiteboard'],
    [
      ['--aggregate', 'thread-2', '--type', 'callAnswered'],
      (event) => event.aggregate.id === 'thread-2' && event.type === 'callAnswered',
    ],
    [['--actor', 'person'], (event) => event.position === 1],
    [['--from', '5', '--to', '7'], (event) => [5, 6, 7].includes(event.position)],
    [
      ['--grep', '"kestrel"', '--aggregate', 'whiteboard', '--follow'],
      (event) => event.type.startsWith('note'),
    ],
  ])('filters by %j', async (options, holds) => {
    const { stdout } = await scene.rig.stack.cli(['events', id, ...options, '--json']);
    const found = stdout.split('\n').flatMap((line) => JSON.parse(line));
    expect(found.length).toBeGreaterThan(0);
    expect(found.map(({ cursor }) => cursor)).toEqual(where(holds));
  });

  test("gives a task's events from the mission, its Worker and its Verifier, and no other task's", async () => {
    const found = await scene.json('events', id, '--task', 'b');
    expect(found.map(({ type }) => type)).toEqual(
      expect.arrayContaining(['attemptStarted', 'toolFinished', 'verdictRecorded', 'taskDone']),
    );
    expect(new Set(found.map(({ aggregate }) => aggregate.id))).toEqual(
      new Set([id, 'thread-4', 'thread-5']),
    );
    expect(found[0].position).toBeGreaterThanOrEqual(first('taskDone', 'a').position);
  });

  test('follows with a filter that leaves out the end, and still stops there', async () => {
    const run = await scene.rig.start(asking);
    await run.settled();
    const following = scene.rig.stack.cli(['events', run.id, '--follow', '--type', 'callAnswered', '--json']);
    await scene.json('answer', run.id, 'The first');
    const { stdout, exitCode } = await following;
    expect(exitCode).toBe(0);
    expect(stdout.split('\n').map((line) => JSON.parse(line).data.reply.toolCalls[0].name)).toEqual([
      'ask_user',
      'finish_mission',
    ]);
  });

  test('traces a verdict back, through the Worker and the plan, to the person who started it', async () => {
    const chain = await scene.json('events', id, '--why', String(first('verdictRecorded').position));
    const landmarks = ['verdictRecorded', 'reviewOpened', 'planAccepted', 'missionStarted'];
    expect(chain.map(({ type }) => type).filter((type) => landmarks.includes(type))).toEqual(landmarks);
    expect(chain.at(-1)).toMatchObject({ position: 1, actor: { kind: 'person' } });
    expect(first('threadOpened').cause).toMatchObject({
      position: 1,
      types: expect.arrayContaining(['missionStarted']),
    });
  });

  test('shows the state on either side of a commit', async () => {
    const { replay } = scene.rig.client;
    const states = async (position) => (await replay.stateAt(id, position)).tasks.map(({ state }) => state);
    const done = first('taskDone', 'a').position;
    expect(await states(1)).toEqual([]);
    expect(await states(done - 1)).toEqual(['verifying', 'pending']);
    expect((await states(done))[0]).toBe('done');
    const noted = events.find(({ aggregate }) => aggregate.kind === 'whiteboard').position;
    expect((await replay.stateAt(id, noted - 1)).notes).toEqual([]);
    expect(await scene.json('state', id, '--at', String(noted))).toMatchObject({
      status: 'running',
      notes: [{ name: 'found', text: 'A "Kestrel" was seen.' }],
      threads: [{ id: 'thread-1' }, { id: 'thread-2', activity: 'tool', detail: 'write_whiteboard' }],
    });
    const { stdout } = await scene.rig.stack.cli(['state', id]);
    expect(stdout).toMatch(new RegExp(`^${id} at position ${events.at(-1).position}, .*: delivered\n`));
  });

  test('refuses a position that it does not have', async () => {
    for (const args of [
      ['state', id, '--at', '99999'],
      ['events', id, '--why', '99999'],
    ]) {
      const { exitCode, stderr } = await scene.rig.stack.cli(args);
      expect([exitCode, stderr]).toEqual([
        2,
        expect.stringContaining(`has positions 1 to ${events.at(-1).position}.`),
      ]);
    }
  });

  test('is rebuilt and checked from the command line, with the search indexes in use', async () => {
    const { knowledge } = scene.rig.client;
    await knowledge.add({ mission: id }, 'birds.md', Buffer.from('The merlin nests on moors.'));
    const search = async () => (await knowledge.search({ mission: id }, 'merlin')).passages.length;
    await eventually('the file is read', search);
    const rebuilt = await scene.json('replay', '--rebuild');
    expect(rebuilt.state).toBe('switched');
    expect(rebuilt.indexes).toBeGreaterThan(0);
    expect(await search()).toBe(1);
    expect((await scene.json('events', id)).slice(0, events.length)).toEqual(events);
    expect(await scene.json('replay', '--check')).toMatchObject({ state: 'equal', differences: [] });
    expect((await scene.json('replay')).map(({ kind }) => kind)).toEqual(['check', 'rebuild']);
  });
}
