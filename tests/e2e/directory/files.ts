import { expect, it } from '@jest/globals';
import { parse } from 'yaml';
import type { Scene } from './scene.js';

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);
const padded = (bytes: number, fill = 0) => Buffer.concat([PNG, Buffer.alloc(bytes - PNG.length, fill)]);

export function files(scene: Scene) {
  const { send, must, read } = scene;
  async function upload(body: Buffer | string, type = 'image/png') {
    const response = await scene.api.http('/images', {
      method: 'POST',
      body,
      headers: { 'content-type': type },
    });
    const { id, errors } = await response.json();
    return { status: response.status, id, message: errors?.[0].message };
  }

  it('serves an image as what its content is', async () => {
    const { id } = await upload(PNG, 'text/html');
    const response = await scene.api.http(`/images/${id}`);
    expect(response.headers.get('content-type')).toBe('image/png');
    expect(response.headers.get('x-content-type-options')).toBe('nosniff');
    expect(Buffer.from(await response.arrayBuffer())).toEqual(PNG);
    expect((await fetch(`${scene.api.url}/images/${id}`)).status).toBe(401);
    expect((await scene.api.http(`/images/${'0'.repeat(64)}`)).status).toBe(404);
  });

  it('refuses SVG, other files, a large image, and a cover that was never uploaded', async () => {
    expect(await upload('<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>')).toMatchObject({
      status: 400,
      message: expect.stringContaining('SVG is not accepted'),
    });
    expect((await upload('')).message).toContain('Use PNG, JPEG, WebP or GIF');
    for (const bytes of [512 * 1024 + 1, 20 * 2 ** 20])
      expect(await upload(padded(bytes))).toMatchObject({
        status: 413,
        message: expect.stringContaining('512 KiB'),
      });
    const { refusal } = await send('updateTeam', { team: 'thorough', changes: { cover: '0'.repeat(64) } });
    expect(refusal.message).toContain('cover: there is no such image');
  });

  it('exports a team with the largest images, and loses nothing when it is imported again', async () => {
    const [cover, avatar] = await Promise.all(
      [1, 2].map(async (fill) => (await upload(padded(512 * 1024, fill))).id),
    );
    await must('createAgent', {
      input: { name: 'no', instructions: 'Line one\n  two: "x"\n# three', tools: [] },
    });
    const members = [{ agent: 'no', reasoning: 'max', icon: '⚓', place: { x: 3, y: 4 } }];
    await must('createCategory', { name: 'Sea: north' });
    await must('createTeam', { input: { name: '007', category: 'Sea: north', cover, avatar, members } });
    const yaml = await read('exportTeam(id: "007")');
    await must('deleteTeam', { team: '007' });
    await must('deleteAgent', { agent: 'no' });
    await must('deleteCategory', { category: 'Sea: north' });

    const imported = await must('importTeam', { yaml }, 'notes team { cover avatar }');
    expect(imported).toMatchObject({ id: '007', notes: [], team: { cover, avatar } });
    expect(await read('exportTeam(id: "007")')).toBe(yaml);
    const id = await scene.start({ teamDefinition: parse(yaml) });
    expect((await scene.api.mission(id, 'team { id members { id reasoning } }')).team).toMatchObject({
      id: null,
      members: [{ id: 'no', reasoning: 'max' }, { id: 'verifier' }],
    });
  });

  it('says what an import renamed, also to its repetition', async () => {
    const yaml = 'name: Thorough\nmembers:\n  - {id: worker, role: worker, position: Digs}\n';
    expect((await send('importTeam', { yaml, onClash: 'refuse' })).refusal.code).toBe('conflict');
    const first = await send('importTeam', { yaml }, 'notes', 'import');
    expect(first.notes).toEqual([
      expect.stringContaining('"worker-2"'),
      expect.stringContaining('"Thorough (2)"'),
    ]);
    expect(await send('importTeam', { yaml }, 'notes', 'import')).toEqual(first);
    const agent = await read('exportAgent(id: "worker-2")');
    expect(
      (
        await must(
          'importAgent',
          { yaml: agent.replace('Digs', 'Fills'), onClash: 'replace' },
          'agent { position }',
        )
      ).agent,
    ).toEqual({ position: 'Fills' });
  });
}
