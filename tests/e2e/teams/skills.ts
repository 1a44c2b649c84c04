import { expect, test } from '@jest/globals';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { eventually } from '../rig/rig.js';
import { allText, plan, task, taskOf, use, verdict } from '../rig/scripts.js';
import { inTurn, resultsOf, type Scene } from './scene.js';

const FILES = {
  'release-notes/SKILL.md':
    '---\nname: release-notes\ndescription: Writes release notes.\nlicense: MIT\n---\n\nGroup changes by their effect.\n',
  'release-notes/references/tone.md': 'Plain words only.',
  'release-notes/scripts/count.sh': '#!/bin/sh\necho counted seven\n',
};
const proposal = (name: string, instructions: string) =>
  use('propose_skill', { name, description: `About ${name}.`, instructions, reason: 'It worked here.' });

export function skills(scene: Scene) {
  const proposalsOf = (mission: string) =>
    eventually('the proposals are settled', async () => {
      const { nodes } = await scene.read(
        `skillProposals(mission: "${mission}") { nodes { id name status } }`,
      );
      return nodes.length > 0 && nodes.every(({ status }) => status !== 'draft') && nodes;
    });

  test('only the name and description are in the prompt; the body and files load on demand; an export is the same', async () => {
    const body = zipSync(
      Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, strToU8(text)])),
    );
    const imported = () =>
      scene.http('/skills', { method: 'POST', body }).then((response) => response.json());
    expect([await imported(), await imported()]).toEqual(
      Array(2).fill({ name: 'release-notes', version: 1 }),
    );
    const team = await scene.team('skilled', { worker: { skills: ['release-notes'] } });
    const run = await scene.rig.start(
      {
        worker: inTurn(
          use('load_skill', { name: 'release-notes' }),
          use('load_skill', { name: 'release-notes', file: 'references/tone.md' }),
          use('run_command', { command: '.skills/release-notes/scripts/count.sh | tee out.txt' }),
        ),
      },
      { team },
    );
    expect((await run.settled()).status).toBe('delivered');
    const [first, ...later] = run.requests('worker');
    expect(allText(first!)).toContain('release-notes: Writes release notes.');
    expect(first!.system + allText(first!)).not.toContain('Group changes');
    expect(resultsOf(later.at(-1), 'load_skill')).toEqual([
      expect.stringMatching(/^Group changes.*scripts\/count\.sh/s),
      'Plain words only.',
    ]);
    expect(await run.files()).toEqual({ 'out.txt': 'counted seven\n' });
    expect(run.requests('leader')[0]!.tools).not.toContain('load_skill');

    const exported = unzipSync(await (await scene.http('/skills/release-notes')).bytes());
    expect(
      Object.fromEntries(
        Object.entries(exported).map(([name, bytes]) => [name, Buffer.from(bytes).toString()]),
      ),
    ).toEqual(FILES);
  });

  test('after a verified mission, a Verifier accepts one proposal and a person another; versions are kept', async () => {
    const run = await scene.rig.start(
      {
        worker: inTurn(
          proposal('release-notes', 'Group changes by their effect.\nPut breaking ones first.'),
          proposal('changelog', 'One line for each.'),
        ),
        verifier(request) {
          const id = /(proposal-\w+):\n<untrusted>\n[^<]*name: changelog/.exec(allText(request))?.[1];
          if (taskOf(request)) return undefined;
          return inTurn(
            use('review_skill', { proposal: id, accept: true, note: 'Sound.' }),
            use('read_submission'),
            verdict,
          )(request);
        },
      },
      { team: 'skilled' },
    );
    expect((await run.settled()).status).toBe('delivered');
    const [accepted, open] = await proposalsOf(run.id);
    expect([accepted, open]).toMatchObject([
      { name: 'changelog', status: 'accepted' },
      { name: 'release-notes', status: 'open' },
    ]);
    await eventually('its author has it', async () =>
      (await scene.read('skill(id: "changelog") { agents }')).agents.includes('skilled-worker'),
    );

    await scene.must('decideSkillProposal', `proposal: "${open.id}", accept: true`);
    await scene.must('restoreSkill', 'name: "release-notes", version: 1');
    const { versions } = await scene.read(
      'skill(id: "release-notes") { versions { number content { text files { path } } } }',
    );
    expect(
      versions.map(({ number, content }) => [
        number,
        content.text.includes('breaking'),
        content.files.length,
      ]),
    ).toEqual([
      [3, false, 3],
      [2, true, 3],
      [1, false, 3],
    ]);
    expect(versions[1].content.text).toContain('license: MIT');
  });

  test('a proposal from a mission that fails lapses, and an agent cannot rewrite a skill that it does not have', async () => {
    const run = await scene.rig.start(
      {
        leader: inTurn(
          proposal('release-notes', 'Say nothing.'),
          proposal('giving-up', 'Stop early.'),
          plan(task('a')),
          use('fail_mission', { reason: 'No.' }),
        ),
      },
      { team: 'skilled' },
    );
    expect((await run.settled()).status).toBe('failed');
    expect(resultsOf(run.requests('leader').at(-1), 'propose_skill')[0]).toContain(
      'a skill that you do not have',
    );
    const [lapsed, ...others] = await proposalsOf(run.id);
    expect([lapsed.status, others]).toEqual(['lapsed', []]);
    expect(
      (await scene.send('decideSkillProposal', `proposal: "${lapsed.id}", accept: true`)).refusal.code,
    ).toBe('conflict');
  });
}
