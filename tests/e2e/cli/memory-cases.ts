import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { call } from '#scripted-model';
import { calls } from '../rig/scripts.js';
import type { Stage } from './stage.js';
import { eventually } from './terminal.js';

const SKILL = '---\nname: tides\ndescription: Reads the café’s tide tables.\n---\n\nStart at the quay.\n';
const SCRIPT = '#!/bin/sh\necho high\n';
const TEAM = `
name: Harbour
members:
  - { id: master, role: leader }
  - { id: pilot, role: worker, toolkits: [sources] }
  - { id: keeper, role: verifier }
`;

export function memoryCases(stage: Stage) {
  const { json, text } = stage;
  let id: string;

  test('a skill is the same from a folder, a zip file and a SKILL.md that Windows saved', async () => {
    const folder = path.dirname(stage.file('tides/SKILL.md', SKILL));
    stage.file('tides/scripts/now.sh', SCRIPT);
    stage.file('tides/.DS_Store', 'clutter');
    expect(await text(['skill', 'import', folder])).toBe('tides, version 1, with 2 files');
    const [zip, copy] = [`${folder}.zip`, `${folder}-copy`];
    await Promise.all([zip, copy].map((out) => json(['skill', 'export', 'tides', '--out', out])));
    expect(readFileSync(`${copy}/SKILL.md`, 'utf8')).toBe(SKILL);
    expect(statSync(`${copy}/scripts/now.sh`).mode & 0o100).toBe(0o100);
    expect(await json(['skill', 'import', zip])).toMatchObject({ version: 1 });

    const utf16 = Buffer.from(`\ufeff${SKILL}`, 'utf16le');
    const { skills } = stage.client;
    const alone = await stage.stack.cli(['skill', 'import', stage.file('skill.md', utf16), '--json']);
    expect(JSON.parse(alone.stdout)).toMatchObject({
      version: 2,
      description: 'Reads the café’s tide tables.',
    });
    expect(alone.stderr).toContain('lacks: scripts/now.sh');
    expect(await skills.text('tides')).toBe(SKILL);
    expect(await skills.import(utf16.swap16())).toEqual({ name: 'tides', version: 2 });
    await expect(skills.import(Buffer.from(SKILL, 'latin1'))).rejects.toThrow('Save it as UTF-8');
  });

  test('a skill is assigned, and an earlier version is shown and restored', async () => {
    await stage.client.directory.import('team', TEAM);
    await json(['skill', 'restore', 'tides', '1']);
    expect(await text(['skill', 'assign', 'tides', 'pilot'])).toBe('Given to pilot.');
    const [list, shown] = await Promise.all([
      text(['skill', 'list']),
      text(['skill', 'show', 'tides', '--version', '2']),
    ]);
    expect(list).toMatch(/tides +3 +pilot +Reads the café/);
    expect(shown).toMatch(/^Skill tides, version 2 \(3 is in use\)[^]*Start at the quay/);
    expect(shown).not.toContain('now.sh');
  });

  test("a mission's sources and whiteboard are read, and a note is replaced only from its latest version", async () => {
    const { url } = stage.web.site;
    const goal = stage.goal({
      worker: ({ step }) =>
        step === 0
          ? calls(
              call('fetch_page', { url: `${url}/tides` }),
              call('fetch_page', { url: `${url}/gone` }),
              call('write_whiteboard', { name: 'times', text: 'Ten past six.', summary: 'High water' }),
              call('remember', { text: 'Ask the lock keeper before sailing on a spring tide.' }),
              call('propose_skill', {
                name: 'tides',
                description: 'Reads tide tables.',
                instructions: 'Start at the lock.',
                reason: 'It is nearer.',
              }),
            )
          : undefined,
    });
    ({ id } = await stage.client.missions.start({ goal, team: 'Harbour' }));
    expect(await stage.client.missions.wait(id)).toMatchObject({ status: 'delivered' });

    const [sources, notes] = await Promise.all([text(['sources', id]), text(['whiteboard', id])]);
    expect(sources).toMatch(/Not fetched\n.*\/gone\n.*\n {2}dead: /);
    const source = /^(src-\w+): Tide tables/m.exec(sources)![1]!;
    expect((await json(['sources', id, source])).text).toContain('ten past six');
    expect(notes).toMatch(/times +1 +pilot +High water/);

    const note = ['whiteboard', id, 'times'];
    await json([...note, '--append', 'Low at noon.']);
    expect((await json([...note, '--write', 'Lost', '--based-on', '1'], 2)).error.message).toContain(
      '--based-on',
    );
    expect(await text(note)).toMatch(/version 2[^]*Ten past six\.\s+Low at noon\./);
    await json([...note, '--erase', '--based-on', '2']);
    expect(await Array.fromAsync(stage.client.whiteboard.list(id))).toEqual([]);
  });

  test('its proposal is read and accepted', async () => {
    const { skills } = stage.client;
    const open = await eventually(
      async () => (await Array.fromAsync(skills.proposals({ status: ['open'] })))[0],
      () => 'an open proposal',
    );
    expect(await text(['skill', 'proposals', open!.id])).toMatch(
      /to follow its version 3[^]*It is nearer[^]*Start at the lock/,
    );
    await json(['skill', 'accept', open!.id]);
    expect((await skills.get('tides')).current).toMatchObject({ number: 4, proposal: open!.id });
  });

  test("its lesson, which followed outside text, waits to be confirmed; a person's own lasts at once", async () => {
    const { lessons } = stage.client;
    const held = await eventually(
      async () => (await Array.fromAsync(lessons.list({ status: ['unconfirmed'] })))[0],
      () => 'an unconfirmed lesson',
    );
    expect(await text(['lesson', 'show', held!.id])).toMatch(
      new RegExp(
        `written by pilot in ${id}, task a, who had read outside text[^]*lesson confirm ${held!.id}`,
      ),
    );
    const [added] = await Promise.all([
      text(['lesson', 'add', 'Give times in hours.', '--team', 'Harbour']),
      json(['lesson', 'confirm', held!.id]),
    ]);
    await json(['lesson', 'edit', added, 'Give times in UTC.']);
    expect(await json(['lesson', 'list', '--team', 'Harbour', '--status', 'lasting'])).toMatchObject([
      { id: added, text: 'Give times in UTC.' },
      { id: held!.id },
    ]);
    await json(['lesson', 'withdraw', added]);
    expect(await lessons.get(added)).toMatchObject({ status: 'withdrawn' });
  });
}
