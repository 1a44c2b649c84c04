import { expect, it } from '@jest/globals';
import { call } from '#scripted-model';
import { until } from '../gateway/api.js';
import { calls, finish, use } from '../rig/scripts.js';
import type { Scene } from './scene.js';

export function tools(scene: Scene) {
  const { read, start } = scene;
  const ledBy = (permissions: object[]) => ({
    name: 'Office',
    members: [{ id: 'clerk', role: 'leader', permissions }],
  });
  const granting = (effect: string, ...names: string[]) => names.map((tool) => ({ effect, tool }));

  it('offers none of them to an agent that no rule names them for', async () => {
    const offered = [];
    scene.scripts.set('NO GRANT', ({ tools: names, step }) => {
      offered.push(...names);
      return step === 0 ? use('change_category', { action: 'create', name: 'Sneaked' }) : finish();
    });
    await scene.reaches(
      await start({ goal: 'NO GRANT', teamDefinition: ledBy(granting('allow', '*')) }),
      'answered',
    );
    expect(offered).toContain('read_file');
    expect(offered.filter((name) => /directory|^change_/.test(name))).toEqual([]);
    expect(await read('categories { name }')).not.toContainEqual({ name: 'Sneaked' });
  });

  it('lets an agent build a team in its own name, with no more rights than it has', async () => {
    let results;
    scene.scripts.set('HIRE', ({ step, messages }) => {
      results = messages.filter(({ role }) => role === 'tool').map(({ text }) => text);
      if (step > 0) return finish();
      return calls(
        call('change_agent', { action: 'create', set: 'name: Scout\nmodel: a/b' }),
        call('change_agent', {
          action: 'update',
          agent: 'scout',
          set: '{"model": null, "position": "Looks"}',
        }),
        call('change_team', { action: 'create', set: 'name: Patrol\nmembers: [{agent: scout}]' }),
        call('change_team', {
          action: 'add_member',
          team: 'patrol',
          agent: 'verifier',
          set: 'role: verifier',
        }),
        call('change_agent', {
          action: 'update',
          agent: 'scout',
          set: 'permissions: [{effect: allow, tool: change_category}]',
        }),
        call('read_directory', { team: 'Patrol' }),
        call('read_directory'),
      );
    });
    const teamDefinition = ledBy(granting('allow', 'read_directory', 'change_agent', 'change_team'));
    const id = await start({ goal: 'HIRE', teamDefinition });
    await scene.reaches(id, 'answered');
    expect(results[0]).toBe('Done. Its id is "scout".');
    expect(results[4]).toContain('would have the tool change_category, which you do not have');
    expect(results[5]).toContain('lead: scout');
    expect(results[6]).toContain('Patrol (uncategorized): scout, verifier');
    expect(
      await read('agent(id: "scout") { model position permissions { tool } updatedBy { kind id } }'),
    ).toEqual({
      ...{ model: null, position: 'Looks', permissions: [] },
      updatedBy: { kind: 'agent', id: 'clerk' },
    });
    const { nodes } = await read(
      'directoryEvents(types: ["teamMemberAdded"]) { nodes { actor { id onBehalfOf } } }',
    );
    expect(nodes.at(-1)).toEqual({ actor: { id: 'clerk', onBehalfOf: id } });
  });

  it('waits for a person where the rule says to ask', async () => {
    scene.scripts.set('SORT', ({ step }) =>
      step === 0 ? use('change_category', { action: 'create', name: 'Asked for' }) : finish(),
    );
    const id = await start({ goal: 'SORT', teamDefinition: ledBy(granting('ask', 'change_category')) });
    const request = await until(
      async () => (await scene.api.mission(id, 'requests { action { tool risk } }')).requests[0],
    );
    expect(request.action).toEqual({ tool: 'change_category', risk: 'high' });
    expect(await read('categories { name }')).not.toContainEqual({ name: 'Asked for' });
    await scene.api.command('approve', id);
    await scene.reaches(id, 'answered');
    expect(await read('categories { name }')).toContainEqual({ name: 'Asked for' });
  });
}
