import { cpSync, globSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { createWorkspaces } from '#workspace';
import { folderWith, MemoryBlobs, OFFLINE, OWNER, service } from './fixtures.js';

const keptIn = (home: string) => globSync(`${home}/work/kept-*`);

async function sweep(home: string) {
  const { open, workspaces } = service(undefined, { MUSTERLOG_HOME: home });
  await open().listFiles('.');
  await workspaces.close();
}

/** A workspace with an unsaved file, whose repository git can no longer read. */
async function broken() {
  const home = folderWith();
  const warnings: object[] = [];
  const workspaces = createWorkspaces({
    blobs: new MemoryBlobs(),
    env: { PATH: process.env.PATH, MUSTERLOG_HOME: home },
    logger: { warn: (fields) => warnings.push(fields) },
  });
  const workspace = workspaces.open(OWNER, 'empty', OFFLINE);
  await workspace.writeFile('saved', '');
  await workspace.snapshot();
  await workspace.writeFile('work', 'hours of it');
  const head = globSync(`${home}/work/*/git-*/HEAD`)[0]!;
  rmSync(head);
  await expect(workspace.snapshot()).rejects.toThrow('not a git repository');
  return { home, warnings, workspaces, workspace, mend: () => writeFileSync(head, 'ref: refs/heads/main\n') };
}

function expectKept(home: string): string {
  const [kept = '', ...others] = keptIn(home);
  expect([readFileSync(`${kept}/files/work`, 'utf8'), others]).toEqual(['hours of it', []]);
  expect(readFileSync(`${kept}/WHY-KEPT.txt`, 'utf8')).toMatch(/mission-1.*30 days[^]*not a git repository/);
  return kept;
}

describe('when git fails in a workspace with unsaved files', () => {
  it('clean-up keeps them, says why, and spares them for 30 days', async () => {
    const { home, warnings, workspaces, workspace } = await broken();
    await workspace.close();
    await workspaces.close();
    await sweep(home);
    const folder = expectKept(home);
    expect(warnings).toEqual([{ folder, why: expect.stringContaining('not a git repository') }]);

    utimesSync(folder, 0, new Date(Date.now() - 31 * 86_400_000));
    await sweep(home);
    expect(keptIn(home)).toEqual([]);
  });

  it("so does the sweep of a dead process's folder", async () => {
    const { home, workspaces } = await broken();
    const [live = ''] = globSync(`${home}/work/*`);
    const elsewhere = folderWith();
    // With another start time, the name is that of an earlier process with this id.
    const dead = path.join(elsewhere, 'work', path.basename(live).replace(/-\d+-(\w+)$/, '-1-$1'));
    cpSync(live, dead, { recursive: true });
    await workspaces.close();
    await sweep(elsewhere);
    expect(globSync(`${elsewhere}/work/*`)).toEqual([expectKept(elsewhere)]);
  });

  it('nothing is kept once they are saved after all', async () => {
    const { home, workspaces, workspace, mend } = await broken();
    mend();
    await workspace.snapshot();
    await workspaces.close();
    expect(globSync(`${home}/work/*`)).toEqual([]);
  });
});
