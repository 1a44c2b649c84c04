import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { ROOT } from '#programs';
import { plan, task } from '../rig/scripts.js';
import { writing, type Scene } from './scene.js';

/** Runs a page's example as it is printed, in a project of its own that has this package installed. */
async function runExample(page: string, { rig }: Scene, goal: string) {
  const code = /^```js\n([^]*?)^```/m.exec(await readFile(path.join(ROOT, 'docs', page), 'utf8'))![1]!;
  const cwd = await mkdtemp(path.join(tmpdir(), 'musterlog-example-'));
  try {
    await mkdir(path.join(cwd, 'node_modules'));
    await symlink(ROOT, path.join(cwd, 'node_modules/musterlog'));
    await symlink(path.join(ROOT, 'node_modules/@a2a-js'), path.join(cwd, 'node_modules/@a2a-js'));
    await writeFile(path.join(cwd, 'example.mjs'), code);
    const env = { MUSTERLOG_URL: rig.stack.url, MUSTERLOG_TOKEN: rig.stack.token };
    return (await execa(process.execPath, ['example.mjs', goal], { cwd, env })).stdout;
  } finally {
    await rm(cwd, { recursive: true });
  }
}

export function clientCases(scene: Scene) {
  const script = () =>
    scene.rig.script({
      leader: ({ step }) => (step === 0 ? plan(task('a'), task('b')) : undefined),
      worker: writing({ 'poem.txt': 'Roses\n' }),
    }).goal;

  test('the example in docs/client.md runs a mission to its files', async () => {
    const printed = await runExample('client.md', scene, script());
    expect(printed).toMatch(/A plan with 2 task[^]*verified: All done\.\npoem\.txt: 6 bytes$/);
  });

  test('the example in docs/a2a.md does too', async () => {
    expect(await runExample('a2a.md', scene, script())).toMatch(
      /deliverable: All done\.\npoem\.txt: Roses\n/,
    );
  });
}
