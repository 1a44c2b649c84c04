import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, it } from '@jest/globals';
import { execa } from 'execa';
import { until } from '../gateway/api.js';
import { finish, gate, use } from '../rig/scripts.js';
import type { Scene } from './scene.js';

export function missions(scene: Scene) {
  const { send, must, read, start } = scene;

  it('keeps a team as it was when its mission started, and shows it live meanwhile', async () => {
    await must('createAgent', {
      input: { name: 'Ada', face: '🦊', accent: '#112233', instructions: 'ADA KNOWS TIDES' },
    });
    const members = [
      { agent: 'ada', modes: { deep: true } },
      { agent: 'worker', reportsTo: 'ada' },
    ];
    const missionDefaults = { budgetUsd: 2, qualitySignals: ['Brief'], budgetTokens: 900_000 };
    await must('createTeam', { input: { name: 'Harbour', members, missionDefaults } });
    const held = gate();
    const systems = [];
    scene.scripts.set('TIDES?', async ({ system }) => {
      systems.push(system);
      await held.pass();
      return finish();
    });
    const watcher = scene.api.watch('subscription { directoryChanged { liveTeams } }');
    const id = await start({ goal: 'TIDES?', team: 'harbour', budgetTokens: 800_000 });
    await held.reached;
    await until(() => watcher.items.at(-1)?.liveTeams.includes('harbour'));
    expect((await read('teams(live: true) { nodes { id live } }')).nodes).toEqual([
      { id: 'harbour', live: true },
    ]);
    await must('updateAgent', { agent: 'ada', changes: { name: 'Adele', face: null } });
    await must('updateTeam', { team: 'harbour', changes: { name: 'Port' } });
    held.open();
    await until(() => watcher.items.at(-1).liveTeams.length === 0);
    watcher.stop();

    expect(systems[0]).toContain('ADA KNOWS TIDES');
    const member = 'id name face accent reportsTo modes { deep }';
    expect(
      await scene.api.mission(
        id,
        `qualitySignals budget { usd tokens } team { id name members { ${member} } }`,
      ),
    ).toMatchObject({
      qualitySignals: ['Brief'],
      budget: { usd: 2, tokens: 800_000 },
      team: {
        ...{ id: 'harbour', name: 'Harbour' },
        members: [
          { id: 'ada', name: 'Ada', face: '🦊', accent: '#112233', modes: { deep: true } },
          { id: 'worker', reportsTo: 'ada' },
          { id: 'verifier' },
        ],
      },
    });
    expect((await read('missions(team: "Port") { nodes { id } }')).nodes).toEqual([{ id }]);
    expect((await read('missions(team: "thorough") { nodes { id } }')).nodes).toEqual([]);
  });

  it("looks a schedule's team up at each firing, and says when it is gone", async () => {
    const timing = { everySeconds: 1 };
    const { id } = await must('createSchedule', { input: { goal: 'Report', team: 'Port' }, timing });
    await must('updateTeam', { team: 'harbour', changes: { name: 'Quay' } });
    const latest = async () =>
      (await read(`schedule(id: "${id}") { missions { nodes { team { name } } } }`)).missions.nodes[0];
    await until(async () => (await latest())?.team.name === 'Quay');
    expect(await read(`schedule(id: "${id}") { problem }`)).toEqual({ problem: null });
    await must('deleteTeam', { team: 'Quay' });
    expect((await read(`schedule(id: "${id}") { problem }`)).problem).toContain('no team named "harbour"');
    await must('deleteSchedule', { schedule: id });
    expect((await read('missions(team: "harbour") { nodes { id } }')).nodes.length).toBeGreaterThan(1);
  });

  it('starts from a registered repository, and leaves its folder alone', async () => {
    const folder = path.join(scene.folder, 'shop');
    await mkdir(folder);
    const files = { '.gitignore': 'secret.env\n', 'secret.env': 'KEY=1', 'untracked.txt': 'new' };
    for (const [name, text] of Object.entries(files)) await writeFile(path.join(folder, name), text);
    await execa('git', ['init', '-q'], { cwd: folder });
    const before = await readdir(folder, { recursive: true });
    expect(
      (await send('createRepository', { input: { name: 'Shop', path: `${folder}/no` } })).refusal.message,
    ).toContain('no folder');
    await must('createRepository', {
      input: { name: 'Shop', path: folder, checks: ['test -f a'], protect: ['*.lock'] },
    });

    const seen = Promise.withResolvers<string>();
    scene.scripts.set('LIST SHOP', ({ step, latest }) => {
      if (step === 0) return use('list_files');
      seen.resolve(latest);
      return use('ask_user', { question: 'More?' });
    });
    const id = await start({ goal: 'LIST SHOP', repository: 'shop', protect: ['docs/**'] });
    expect(await seen.promise).toContain('untracked.txt');
    expect(await seen.promise).not.toContain('secret.env');
    expect(await scene.api.mission(id, 'checks protect')).toEqual({
      checks: ['test -f a'],
      protect: ['docs/**'],
    });
    await scene.api.command('stop', id);
    expect(await readdir(folder, { recursive: true })).toEqual(before);

    await rm(folder, { recursive: true });
    const { refusal } = await scene.api.start({ goal: 'Go', repository: 'Shop' });
    expect(refusal.message).toBe(`repository: ${folder} does not exist.`);
  });

  it('starts a mission with no team, even once the default team has been deleted', async () => {
    expect((await scene.api.mission(await start({}), 'team { id }')).team.id).toBe('default');
    await must('deleteTeam', { team: 'default' });
    const id = await start({});
    await scene.reaches(id, 'answered');
    expect((await scene.api.mission(id, 'team { id name }')).team).toEqual({ id: null, name: 'default' });
  });
}
