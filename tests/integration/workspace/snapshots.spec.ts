import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, globSync, readdirSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { EMPTY_SNAPSHOT } from '#domain';
import { folderWith, OFFLINE, OWNER, read, refusal, service, sh } from './fixtures.js';

const one = service();
const two = service(one.blobs);

describe('snapshots', () => {
  it('carries modes, links, bytes and odd names to a process that shares only the blobs', async () => {
    const attributes = '* text eol=lf ident filter=x working-tree-encoding=UTF-16 -diff\n';
    const home = folderWith({
      '.gitconfig': '[core]\nautocrlf=true\nsymlinks=false\n[filter "x"]\nsmudge=rev',
    });
    const source = one.open(await one.snapshotOf({ '.gitattributes': attributes }));
    await sh(
      source,
      String.raw`printf 'a\r\n$Id$\n' > crlf.txt; head -c 5000 /dev/urandom > data.bin; : > empty
      echo x > run.sh; chmod +x run.sh; ln -s run.sh link; ln -s /nowhere dangling; mkfifo pipe
      for name in $'new\nline' $'\xff\xfe' '"q\' '-rf' ':(glob)*' 'é 日本 ' 'git~1'; do echo "$name" > "./$name"; done`,
    );
    const describeAll = `find . ! -type p ! -type d -printf '%P %y %M %l\\n' -type f -exec cksum {} ';' | sort | od -c`;
    const copy = service(one.blobs, { HOME: home }).open(await source.snapshot());
    expect(await sh(copy, describeAll)).toBe(await sh(source, describeAll));
    expect(await copy.listFiles('.')).toHaveLength(14);
    expect(await read(copy, 'crlf.txt')).toBe('a\r\n$Id$\n');
  });

  it('costs nothing until a tool needs the files', async () => {
    const id = await one.snapshotOf({ a: '1' });
    const idle = service(one.blobs, { PATH: '' });
    const calls = one.blobs.calls;
    const workspace = idle.open(id, { setup: 'false' });
    expect(await workspace.snapshot(['out'])).toBe(id);
    expect(await workspace.touchedFiles()).toEqual([]);
    await workspace.close();
    expect([one.blobs.calls, readdirSync(idle.home)]).toEqual([calls, []]);
  });

  it('keeps the id when nothing differs, and stores only what is new, in format 1', async () => {
    const text = randomBytes(200_000).toString('base64');
    const base = await one.snapshotOf({ big: text, other: randomBytes(100_000) });
    const workspace = two.open(base);
    await sh(workspace, 'touch big; mkdir folder');
    expect(await workspace.snapshot()).toBe(base);
    await workspace.writeFile('big', `${text}!`);
    const blob = Buffer.from((await one.blobs.get(OWNER, await workspace.snapshot()))!);
    expect(blob.length).toBeLessThan(1000);
    expect(blob.toString('latin1')).toMatch(
      RegExp(`^musterlog-snapshot 1\ncommit \\w{40}\nparent ${base}\n\nPACK`),
    );
  });

  it('reads a snapshot as the first release stored it', async () => {
    const id = await one.blobs.put(
      OWNER,
      Buffer.from(
        'bXVzdGVybG9nLXNuYXBzaG90IDEKY29tbWl0IDZlNmNiMjViZTM3MDc0NDUyMGVhNzEyMDVlYmY4YjYyYmMwMDRhNGYKClBBQ0sAAAACAAAAA5oGeJwrKUpNVTBKtTA0NDc0MbFITbJMM0pNNbYwMkw1TjExMU9MNEsySgOyU5ISDbkSS0sy8osUfEuLS1KLcvLTFWzsFAwVtA2AgCs5Pzc3swQojl2aCwCsgh9aoQJ4nDM0MDAzMVFI1CupKGE4x2imysy94vZKtu9h0+rnzVk8xc0LAKnzDAw2eJzLSM3JyecCAAhLAh8fmM4MS2dPV8p+dOkiTb6CMML2IA==',
        'base64',
      ),
    );
    expect(await read(two.open(id), 'a.txt')).toBe('hello\n');
  });

  it('knows snapshots from other blobs, later formats and those of other owners', async () => {
    const id = await one.snapshotOf({ a: 'mine' });
    const other = await one.blobs.put(OWNER, Buffer.from('text'));
    const has = (snapshot, owner = OWNER) => one.workspaces.has(owner, snapshot);
    expect(await Promise.all([has(id), has(EMPTY_SNAPSHOT)])).toEqual([true, true]);
    expect(await Promise.all([has(other), has('../x'), has(id, 'other')])).toEqual([false, false, false]);
    await expect(one.workspaces.open('other', id, OFFLINE).readFile('a')).rejects.toMatchObject(
      refusal('notFound', /no snapshot/),
    );
    const later = await one.blobs.put(OWNER, Buffer.from('musterlog-snapshot 2\n'));
    await expect(has(later)).rejects.toMatchObject(refusal('invalid', /Upgrade/));
  });

  it('leaves out ignored files unless they are tracked, written or kept', async () => {
    const first = one.open(await one.snapshotOf({ '.gitignore': 'out/\n*.log\n', 'out/tracked': '1' }));
    await sh(first, 'echo 2 > out/tracked; mkdir out/k; touch out/k/a out/junk x.log');
    await first.writeFile('written.log', '');
    const second = two.open(await first.snapshot(['out/k', 'missing']));
    expect(await second.listFiles('.')).toEqual(['.gitignore', 'out/k/a', 'out/tracked', 'written.log']);
    await sh(second, 'echo 3 >> out/tracked; touch out/k/b');
    const third = one.open(await second.snapshot());
    expect(await sh(third, 'cat out/tracked; ls out/k')).toBe('2\n3\na');
  });

  it('ignores the same files as git', async () => {
    const workspace = one.open();
    await sh(
      workspace,
      String.raw`mkdir -p a/{build,b/c,doc} build 'x[1]/build' doc/d
      for d in . a a/{build,b,b/c,doc} build 'x[1]/build' doc doc/d; do
        for f in f.log keep.log F.LOG top '#h' 'é.tmp' n.md ...; do touch "$d/$f"; done
      done
      printf '\xef\xbb\xbf*.log\r\n!keep.log\r\nbuild/\n/top\n\\#h\ndoc/*.md\né*\n# c\na/**/c/...\n' > .gitignore
      printf '!build/\n!f.log\nb/keep.log\n' > a/.gitignore; echo '!build' > 'x[1]/.gitignore'
      git init -q .`,
    );
    const byGit = await sh(workspace, 'git -c core.quotePath=off ls-files -o --exclude-standard');
    expect(await workspace.listFiles('.')).toEqual(byGit.split('\n'));
  });

  it('sees through nested repositories, FIFOs, and files that become folders', async () => {
    const workspace = one.open(await one.snapshotOf({ 'was-file': '1', 'was-folder/a': '2' }));
    await sh(
      workspace,
      `rm -r was-*; mkdir was-file; touch was-file/a was-folder; mkfifo .gitignore .gitattributes
       cd /tmp; git init -q /workspace/sub; touch /workspace/sub/inner`,
    );
    const copy = two.open(await workspace.snapshot());
    expect(await copy.listFiles('')).toEqual(['sub/inner', 'was-file/a', 'was-folder']);
  });

  it('refuses what is too large, loses nothing, and lets the agent go on', async () => {
    const workspace = one.open();
    await sh(workspace, 'echo work > a; truncate -s 101M big');
    await expect(workspace.snapshot()).rejects.toMatchObject(refusal('tooLarge', /big is 101 MiB.*Delete/));
    await expect(workspace.readFile('big')).rejects.toMatchObject(refusal('tooLarge'));
    await sh(workspace, 'rm big; truncate -s 90M part{1..6}');
    await expect(workspace.snapshot()).rejects.toMatchObject(refusal('tooLarge', /500 MiB/));
    await workspace.writeFile('.gitignore', 'part*');
    expect(await two.open(await workspace.snapshot()).listFiles('.')).toEqual(['.gitignore', 'a']);
  });

  it('saves the same changes later when the object store fails', async () => {
    const { open, blobs } = service();
    const workspace = open();
    await workspace.writeFile('a', 'work');
    blobs.failing = true;
    await expect(workspace.snapshot()).rejects.toThrow('is down');
    blobs.failing = false;
    expect(await read(service(blobs).open(await workspace.snapshot()), 'a')).toBe('work');
  });

  it('reports files that were touched, even if they were put back', async () => {
    const workspace = two.open(await one.snapshotOf({ a: '1', b: '1', c: '1', d: '1', 'e/f': '1' }));
    await sh(workspace, 'cp -p a /tmp/a; echo 2 > a; cp -p /tmp/a a; rm b; cat d > new; mv e g');
    await sh(workspace, 'mv g e');
    await workspace.writeFile('c', '1');
    await workspace.snapshot();
    expect(await workspace.touchedFiles()).toEqual(['a', 'b', 'c', 'e/f']);
  });

  it('bounds its repositories, rebuilds one that it dropped, and leaves nothing on closing', async () => {
    const { workspaces, open, snapshotOf, home } = service();
    const early = open(await snapshotOf({ a: '1' }));
    await early.writeFile('b', '2');
    for (let owner = 0; owner < 135; owner++) {
      const workspace = workspaces.open(`owner-${owner}`, EMPTY_SNAPSHOT, OFFLINE);
      await workspace.writeFile('a', '');
      await workspace.snapshot();
      await workspace.close();
    }
    expect(globSync(`${home}/work/*/git-*`)).toHaveLength(128);
    expect(await open(await early.snapshot()).listFiles('.')).toEqual(['a', 'b']);
    await sh(early, 'mkdir -p ~/m/n; chmod -R a-w ~/m');
    await workspaces.close();
    expect(readdirSync(`${home}/work`)).toEqual([]);
  });

  it('works in the temp folder when there is no home', async () => {
    const TMPDIR = folderWith();
    await service(one.blobs, { MUSTERLOG_HOME: '', TMPDIR }).open().writeFile('a', '');
    const [file] = execFileSync('find', [TMPDIR, '-name', 'a'], { encoding: 'utf8' }).split('\n');
    expect(existsSync(file!)).toBe(true);
  });
});

describe('merging and comparing', () => {
  const lines = (first, last) => `${first}\n2\n3\n4\n5\n${last}\n`;
  const merge = (...snapshots) => service(one.blobs).workspaces.merge(OWNER, snapshots);

  it('merges several branches from their real merge base', async () => {
    const base = await one.snapshotOf({ f: lines(1, 6) });
    const shared = await one.snapshotOf({ f: lines('x', 6) }, base);
    const reverted = await one.snapshotOf({ f: lines(1, 6), a: '' }, shared);
    const extended = await two.snapshotOf({ f: lines('x', 'y') }, shared);
    const merged = await merge(base, reverted, extended, await two.snapshotOf({ b: '' }, base));
    expect(merged.conflicts).toEqual([]);
    expect(await read(one.open(merged.snapshot), 'f')).toBe(lines(1, 'y'));
    expect(await two.open(merged.snapshot).listFiles('.')).toEqual(['a', 'b', 'f']);
    expect(await merge(shared, merged.snapshot, EMPTY_SNAPSHOT, extended)).toEqual(merged);
    expect(await merge()).toEqual({ snapshot: EMPTY_SNAPSHOT, conflicts: [] });
  });

  it('lists conflicts and keeps the files, whatever the attributes say', async () => {
    const side = (name) =>
      one.snapshotOf({
        '.gitattributes': '* merge=union',
        'é.txt': `${name}\n`,
        bin: `\0${name}`,
        [name]: '',
      });
    const { snapshot, conflicts } = await merge(await side('left'), await side('right'));
    expect(conflicts).toEqual(['bin', 'é.txt']);
    expect(await read(two.open(snapshot), 'é.txt')).toMatch(/^<{7}.*\nleft\n={7}\nright\n>{7}/);
    expect(await sh(two.open(snapshot), 'ls left right; tail -c 4 bin')).toBe('left\nright\nleft');
  });

  it('tells what changed, which attributes cannot hide', async () => {
    const base = await one.snapshotOf({ '.gitattributes': '* -diff', a: 'old\n', b: 'b\n' });
    const workspace = one.open(base);
    await sh(workspace, 'echo new > a; mv b é');
    const next = await workspace.snapshot();
    expect(await two.workspaces.changedFiles(OWNER, base, next)).toEqual([
      { path: 'a', change: 'modified' },
      { path: 'b', change: 'deleted' },
      { path: 'é', change: 'added' },
    ]);
    expect(await two.workspaces.diff(OWNER, base, next)).toContain('-old\n+new\n');
    expect(await two.workspaces.diff(OWNER, EMPTY_SNAPSHOT, base)).toContain('+old\n');
  });
});
