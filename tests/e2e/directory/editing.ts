import { expect, it } from '@jest/globals';
import { until } from '../gateway/api.js';
import type { Scene } from './scene.js';

export function editing(scene: Scene) {
  const { send, must, read } = scene;
  const ids = ({ nodes }) => nodes.map(({ id }) => id);

  it('starts with the categories and the starter teams', async () => {
    expect((await read('categories { name }')).map(({ name }) => name)).toEqual([
      ...['Engineering', 'Growth', 'Research', 'Product', 'Operations', 'Customer Delivery'],
      'Uncategorized',
    ]);
    expect(
      await read('team(id: "thorough") { memberCount lead live modelProblem updatedBy { kind } }'),
    ).toEqual({
      ...{ memberCount: 4, lead: 'lead', live: false, modelProblem: null },
      updatedBy: { kind: 'engine' },
    });
  });

  it('gives a repeated creation the first one, and refuses its key with other input', async () => {
    const input = { name: 'Zoë Ång', position: 'Archivist', model: null };
    const first = await send('createAgent', { input }, 'agent { name position model }', 'zoe');
    expect(first).toEqual({ id: 'zoe-ang', refusal: null, agent: input });
    expect(await send('createAgent', { input }, 'agent { name position model }', 'zoe')).toEqual(first);
    expect(await send('createAgent', { input: { name: 'Other' } }, '', 'zoe')).toMatchObject({
      id: null,
      refusal: { code: 'conflict' },
    });
    expect(ids(await read('agents(search: "ARCHIV") { nodes { id } }'))).toEqual(['zoe-ang']);
  });

  it('keeps the changes of editors who save at the same time', async () => {
    const members = [{ agent: 'zoe-ang' }, { agent: 'worker', reportsTo: 'zoe-ang', memorySearch: 'off' }];
    const { id: team } = await must('createTeam', {
      input: { name: 'Night shift', category: 'operations', members },
    });
    await Promise.all([
      must('updateTeam', { team, changes: { purpose: 'Keeps watch', coordination: { safety: 'strict' } } }),
      must('updateTeam', {
        team: 'NIGHT  shift',
        changes: { coordination: { sharedInbox: true }, limits: { retries: 5 } },
      }),
      must('placeMembers', {
        team,
        places: [
          { agent: 'worker', x: 1.5, y: -2 },
          { agent: 'gone', x: 0, y: 0 },
        ],
      }),
      must('updateMember', { team, agent: 'worker', changes: { reasoning: 'high', workMode: 'off' } }),
    ]);
    const member =
      'agent { id } isLead place { x y } reasoning memorySearch workMode modes { rag work deep }';
    const shown = await read(
      `team(id: "${team}") { purpose coordination { safety sharedInbox } limits { retries repairs } members { ${member} } }`,
    );
    expect(shown).toMatchObject({
      purpose: 'Keeps watch',
      coordination: { safety: 'strict', sharedInbox: true },
      limits: { retries: 5, repairs: 2 },
      members: [
        { agent: { id: 'zoe-ang' }, isLead: true, memorySearch: 'team', place: null },
        {
          place: { x: 1.5, y: -2 },
          reasoning: 'high',
          workMode: 'off',
          modes: { rag: false, work: false, deep: false },
        },
      ],
    });
    const reset = await must(
      'updateMember',
      { team, agent: 'worker', changes: { reasoning: null, memorySearch: 'team' } },
      'team { members { reasoning modes { rag work } } }',
    );
    expect(reset.team.members[1]).toEqual({ reasoning: 'default', modes: { rag: true, work: false } });
  });

  it('finds teams by a member or a category, and pages through them', async () => {
    expect(ids(await read('teams(search: "zoë") { nodes { id } }'))).toEqual(['night-shift']);
    expect(ids(await read('teams(category: "Operations") { nodes { id } }'))).toContain('night-shift');
    expect(ids(await read('teams(search: "zoë", category: "growth") { nodes { id } }'))).toEqual([]);
    const first = await read('teams(first: 2) { nodes { id } pageInfo { hasNextPage endCursor } }');
    const rest = await read(`teams(after: "${first.pageInfo.endCursor}") { nodes { id } }`);
    expect(first.pageInfo.hasNextPage).toBe(true);
    expect([...ids(first), ...ids(rest)]).toEqual(ids(await read('teams { nodes { id } }')));
  });

  it('flags a member whose model cannot be called, and starts no mission with it', async () => {
    const changes = { model: 'anthropic/claude-sonnet-5-5' };
    const { team } = await must(
      'updateMember',
      { team: 'night-shift', agent: 'worker', changes },
      'team { modelProblem members { modelProblem agent { modelProblem } } }',
    );
    expect(team.modelProblem).toContain('ANTHROPIC_API_KEY');
    expect(team.members[1]).toEqual({ modelProblem: team.modelProblem, agent: { modelProblem: null } });
    expect((await scene.api.start({ goal: 'Go', team: 'night-shift' })).refusal.message).toBe(
      team.modelProblem,
    );
    await must('updateMember', { team: 'night-shift', agent: 'worker', changes: { model: null } });
  });

  it('tells a subscriber of a deletion, with all that follows from it', async () => {
    const watcher = scene.api.watch('subscription { directoryChanged { cursor } }');
    await until(() => watcher.items.length === 1);
    expect(await must('deleteAgent', { agent: 'zoe-ang' }, 'agent { id }')).toMatchObject({
      id: 'zoe-ang',
      agent: null,
    });
    await until(() => watcher.items.length === 2);
    watcher.stop();
    const at = `atLeast: "${watcher.items[1].cursor}"`;
    expect(await read(`team(id: "night-shift", ${at}) { lead members { reportsTo } }`)).toEqual({
      lead: 'worker',
      members: [{ reportsTo: null }],
    });
    expect((await send('deleteAgent', { agent: 'worker' })).refusal).toMatchObject({
      code: 'conflict',
      message: expect.stringContaining('only member of "Night shift"'),
    });
  });

  it('moves the teams of a deleted category to Uncategorized', async () => {
    const { id } = await must('createCategory', { name: 'Night' });
    await must('updateTeam', { team: 'night-shift', changes: { category: id } });
    const renamed = await must(
      'renameCategory',
      { category: 'Night', name: 'Dusk' },
      'category { name teamCount }',
    );
    expect(renamed).toMatchObject({ id, category: { name: 'Dusk', teamCount: 1 } });
    expect((await must('deleteCategory', { category: 'dusk' })).id).toBe(id);
    expect((await read('team(id: "night-shift") { category { name } }')).category.name).toBe('Uncategorized');
  });
}
