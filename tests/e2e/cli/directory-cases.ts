import path from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { ROOT } from '#programs';
import { use } from '../rig/scripts.js';
import type { Stage } from './stage.js';

export function directoryCases(stage: Stage) {
  test('a team is imported, changed, exported, run, joined and deleted', async () => {
    const { id } = await stage.json(['team', 'import', path.join(ROOT, 'examples/teams/careful.yaml')]);
    await stage.json([
      'agent',
      'import',
      stage.file('poet.yaml', '\ufeffname: Poet\r\nposition: Rhymes\r\n'),
    ]);
    await Promise.all([
      stage.json(['category', 'add', 'Verse']),
      stage.json(['agent', 'set', 'poet', 'position=2027', 'modes.deep=true']),
    ]);
    await stage.json(['team', 'add', id, 'poet', 'reportsTo=builder']);
    await stage.json(['team', 'set', id, 'category=Verse', 'limits.membersAtOnce=', 'limits.retries=1']);
    await stage.json(['team', 'member', id, 'poet', 'reasoning=low']);
    await stage.json(['team', 'remove', id, 'builder']);
    const file = parse((await stage.stack.cli(['team', 'export', id])).stdout);
    expect([file.category, file.limits]).toEqual(['Verse', { retries: 1 }]);
    expect(file.members.at(-1)).toEqual({
      id: 'poet',
      role: 'worker',
      name: 'Poet',
      position: '2027',
      modes: { deep: true },
      inThisTeam: { reasoning: 'low' },
    });
    expect((await stage.json(['team', 'set', id, 'colour=red'], 2)).error.message).toContain('colour');

    const goal = stage.goal({ leader: () => use('sleep', { reason: 'Waiting.' }) });
    const mission = await stage.json(['run', goal, '--team', id, '--detach']);
    await stage.json(['join', mission.id, 'kofi', '--replaces', 'breaker']);
    expect((await stage.client.missions.get(mission.id)).team.members).toContainEqual(
      expect.objectContaining({ id: 'kofi', role: 'verifier' }),
    );
    expect(await stage.json(['team', 'list', 'poet'])).toMatchObject([{ id, live: true }]);
    await stage.json(['team', 'delete', id]);
    await stage.json(['team', 'export', id], 2);
  });

  test('a repository is registered and forgotten', async () => {
    const { id } = await stage.json([
      'repo',
      'add',
      path.dirname(stage.file('shop/a.txt', '')),
      '--check',
      'true',
    ]);
    expect(await stage.json(['repo', 'list'])).toMatchObject([{ name: 'shop', checks: ['true'] }]);
    await stage.json(['repo', 'remove', id]);
    expect(await stage.client.directory.repositories()).toEqual([]);
  });
}
