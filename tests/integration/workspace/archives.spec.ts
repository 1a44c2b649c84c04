import { execSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { describe, expect, it } from '@jest/globals';
import { create, WriteEntry } from 'tar';
import { checkOutFolder, FolderError, packFolder, unpackFolder } from '#client';
import { folderWith, OWNER, read, refusal, service } from './fixtures.js';

const one = service();
const two = service(one.blobs);

const GIT = `git() { command git -c user.name=t -c user.email=t@example.com -c commit.gpgSign=false "$@"; }
  commit() { git init -q .; git add -Af . 2>/dev/null; git commit -qm c; }`;
const shell = (cwd, script) => execSync(`set -e; ${GIT}\n${script}`, { cwd, encoding: 'utf8' });
const upload = async (dir) => one.workspaces.importArchive(OWNER, await packFolder(dir));
const packed = async (dir) => two.open(await upload(dir)).listFiles('.');
const archiveOf = (...entries) =>
  Readable.from(
    create(
      { preservePaths: true },
      entries.map((entry) => new WriteEntry(entry)),
    ),
  );
const link = (path, linkpath) => ({ path, type: 'SymbolicLink', linkpath });

describe('--dir', () => {
  it('takes what is tracked or not ignored, and leaves the folder as it was', async () => {
    const dir = folderWith({ '.gitignore': '*.log', 'forced.log': '', gone: '', edited: '1', 'moved/a': '' });
    shell(
      dir,
      `mkdir module plain absent; for d in module plain absent; do (cd $d; touch m; commit); done; commit
       rm -rf plain/.git absent/.git absent/m gone moved; ln -s ${folderWith({ a: 'outside' })} moved
       mkdir nested; cd nested; git init -q; echo skip > .gitignore; touch skip n; cd ..
       printf 2 > edited; touch new x.log excluded; mkfifo pipe; echo excluded >> .git/info/exclude
       git config core.fsmonitor 'touch ran'`,
    );
    const state = () => shell(dir, 'ls -lAR --full-time .');
    const before = state();
    const workspace = two.open(await upload(dir));
    expect((await workspace.listFiles('.')).join(' ')).toBe(
      '.gitignore edited forced.log module/m moved nested/.gitignore nested/n new plain/m',
    );
    expect(await read(workspace, 'edited')).toBe('2');
    expect(state()).toBe(before);
  });

  it('takes a plain folder, an empty one, a subfolder and an ignored subfolder', async () => {
    const dir = folderWith({ '.gitignore': '*.log\nown', 'sub/a': '', 'sub/b.log': '', 'own/c': '' });
    expect(await packed(dir)).toEqual(['.gitignore', 'sub/a']);
    expect(await packed(folderWith())).toEqual([]);
    shell(dir, 'git init -q');
    expect(await packed(`${dir}/sub`)).toEqual(['a']);
    expect(await packed(`${dir}/own`)).toEqual(['c']);
  });

  it('refuses a missing folder, a file, and what is too large', async () => {
    const dir = folderWith({ file: '' });
    await expect(packFolder(`${dir}/missing`)).rejects.toThrow(
      new FolderError(`${dir}/missing does not exist.`),
    );
    await expect(packFolder(`${dir}/file`)).rejects.toThrow('is not a folder');
    shell(dir, 'truncate -s 101M big');
    await expect(packFolder(dir)).rejects.toThrow('big is over 100 MiB');
    shell(dir, 'truncate -s 90M big 2 3 4 5 6');
    await expect(packFolder(dir)).rejects.toThrow('over 500 MiB');
  });
});

describe('importing', () => {
  const importing = (archive) => one.workspaces.importArchive(OWNER, archive);

  it('takes hard links from tar, and leaves out .git', async () => {
    const dir = folderWith({ a: 'same', '.git/config': '' });
    shell(dir, 'ln a b; tar cf ../hard.tar .');
    const workspace = two.open(await importing(Readable.from([execSync('cat ../hard.tar', { cwd: dir })])));
    expect(await workspace.listFiles('.')).toEqual(['a', 'b']);
    expect([await read(workspace, 'a'), await read(workspace, 'b')]).toEqual(['same', 'same']);
  });

  it('refuses archives that are damaged, too large or lead outside', async () => {
    const whole = await buffer(await packFolder(folderWith({ a: crypto.randomUUID().repeat(50) })));
    for (const archive of [
      Readable.from([Buffer.from('not an archive')]),
      Readable.from([]),
      Readable.from([whole.subarray(0, 90)]),
      archiveOf({ path: '../a' }),
      archiveOf({ path: '/a' }),
      archiveOf({ path: 'a', type: 'FIFO' }),
      archiveOf(link('a', '..'), { path: 'a/b' }),
    ]) {
      await expect(importing(archive)).rejects.toMatchObject(refusal('invalid', /archive cannot be used/));
    }
    const big = create({}, [new WriteEntry({ path: 'big' }, new Uint8Array(101 * 2 ** 20))]);
    await expect(importing(Readable.from(big))).rejects.toMatchObject(refusal('tooLarge'));
  });

  it('does not blame the archive for a broken connection', async () => {
    const broken = new Readable({ read: () => broken.destroy(new Error('connection lost')) });
    await expect(importing(broken)).rejects.toThrow(/^connection lost$/);
  });
});

describe('--out', () => {
  it('gives back exactly what went in', async () => {
    const dir = folderWith({
      '.gitattributes': '* export-ignore export-subst text eol=crlf',
      '@at': '$Format:%H$\n',
      [`${'é'.repeat(90)}/${'n'.repeat(120)}`]: 'a\r\n',
      'line\nbreak \\': '\0',
    });
    shell(
      dir,
      'touch x; chmod +x x; ln -s x l; ln -s l ll; ln -s /a/b abs; ln -s ../up rel; truncate -s 9M zeros',
    );
    const out = `${folderWith()}/new/out`;
    await unpackFolder(await two.workspaces.exportArchive(OWNER, await upload(dir)), out);
    expect(shell(out, `diff -r --no-dereference ${dir} .; test -x x; test ! -x zeros; echo same`)).toBe(
      'same\n',
    );

    await unpackFolder(await two.workspaces.exportArchive(OWNER, 'empty'), `${out}-2`);
    expect(readdirSync(`${out}-2`)).toEqual([]);
  });

  it('refuses a file or a folder in use, and creates nothing by checking', async () => {
    const dir = folderWith({ file: '' });
    await expect(checkOutFolder(dir)).rejects.toThrow('is not empty');
    await expect(checkOutFolder(`${dir}/file`)).rejects.toThrow('is a file');
    await expect(checkOutFolder(`${dir}/file/below`)).rejects.toThrow('is a file');
    await checkOutFolder(`${dir}/new`);
    expect(existsSync(`${dir}/new`)).toBe(false);
  });

  it('writes nothing outside the folder', async () => {
    const outside = folderWith();
    for (const archive of [
      archiveOf({ path: `${outside}/a` }),
      archiveOf({ path: `../${outside.split('/').at(-1)}/a` }),
      archiveOf(link('l', outside), { path: 'l/a' }),
      archiveOf(link('l', outside), link('l/a', 'b')),
      archiveOf(link('l', `${outside}/a`), { path: 'l' }),
      archiveOf({ path: '.git/hooks/pre-commit' }),
    ]) {
      await expect(unpackFolder(archive, folderWith())).rejects.toThrow(FolderError);
    }
    expect(readdirSync(outside)).toEqual([]);
  });
});
