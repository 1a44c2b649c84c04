import { readdirSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { z } from 'zod';
import { workspaceTools } from '#agent';
import { folderWith, read, refusal, service, sh } from './fixtures.js';

const { open, snapshotOf } = service();

async function toolsOn(files) {
  const workspace = open(await snapshotOf(files));
  const context = { workspace, signal: new AbortController().signal };
  const call = (name, args = {}) =>
    workspaceTools[name].run(workspaceTools[name].schema.parse(args), context);
  return { workspace, call };
}

it('gives every tool a JSON Schema with its required arguments', () => {
  const required = Object.values(workspaceTools).map(({ name, schema }) => [
    name,
    z.toJSONSchema(schema).required,
  ]);
  expect(Object.fromEntries(required)).toEqual({
    read_file: ['path'],
    list_files: undefined,
    search_files: ['pattern'],
    write_file: ['path', 'content'],
    edit_file: ['path', 'old', 'new'],
    run_command: ['command'],
  });
});

describe('paths', () => {
  it('cannot leave the workspace, directly or through links', async () => {
    const outside = folderWith({ secret: 'private' });
    const { workspace, call } = await toolsOn({ 'src/a': 'inside' });
    await sh(workspace, `ln -s ${outside} out; ln -s ${outside}/new dangling; ln -s .. up; ln -s loop loop`);
    for (const path of [
      '../index',
      `${outside}/secret`,
      'out/secret',
      'out',
      'dangling',
      'up/x',
      'loop',
      'a\0',
    ]) {
      for (const tool of ['read_file', 'write_file', 'list_files', 'search_files']) {
        await expect(call(tool, { path, content: '', pattern: 'p' })).rejects.toMatchObject(refusal('path'));
      }
    }
    expect(await workspace.search({ pattern: 'private', path: '.' })).toEqual([]);
    expect(readdirSync(outside)).toEqual(['secret']);
  });

  it('accepts absolute paths and links that stay inside', async () => {
    const { workspace } = await toolsOn({ 'src/a': 'inside' });
    const root = await sh(workspace, 'ln -s "$PWD/src" abs; ln -s ../src/a src/rel; pwd');
    for (const path of [`${root}/src/a`, 'abs/a', 'src/rel', './src/../src//a']) {
      expect(await read(workspace, path)).toBe('inside');
    }
  });

  it('names what is wrong with a path', async () => {
    const { workspace, call } = await toolsOn({ 'src/a': '' });
    await sh(workspace, 'mkfifo pipe');
    const cases = [
      ['read_file', 'pipe', /pipe, socket/],
      ['write_file', 'pipe', /pipe, socket/],
      ['read_file', 'src', /is a folder/],
      ['read_file', 'nothing', /"nothing" does not exist/],
      ['list_files', 'nothing', /does not exist/],
      ['write_file', 'src/a/b', /through a file/],
      ['write_file', 'x'.repeat(300), /too long/],
      ['write_file', '.git/config', /never saved/],
    ] as const;
    for (const [tool, path, message] of cases) {
      await expect(call(tool, { path, content: '' })).rejects.toThrow(message);
    }
    expect(await call('search_files', { path: 'pipe', pattern: 'x' })).toMatch(/No line/);
  });
});

describe('reading', () => {
  it('pages a long file to its end, and names binary and empty files', async () => {
    const long = `${'x'.repeat(99)}\n`.repeat(400);
    const { call } = await toolsOn({ long, crlf: '\uFEFFa\r\nb\r\nc', bin: 'a\0', empty: '' });
    const offset = Number(/with offset (\d+)/.exec(await call('read_file', { path: 'long' }))![1]);
    expect(await call('read_file', { path: 'long', offset })).toMatch(RegExp(`^${offset}\t[^[]*\n400\tx+$`));
    expect(await call('read_file', { path: 'crlf' })).toBe('1\ta\n2\tb\n3\tc');
    expect(await call('read_file', { path: 'crlf', offset: 2, limit: 1 })).toMatch(/^2\tb\n\[Lines 2-2 of 3/);
    await expect(call('read_file', { path: 'crlf', offset: 4 })).rejects.toThrow('only 3 lines');
    expect(await call('read_file', { path: 'bin' })).toMatch(/binary file.* 2 bytes/);
    expect(await call('read_file', { path: 'empty' })).toBe('empty is empty.');
  });

  it('lists and searches by folder and glob', async () => {
    const files = {
      '.gitignore': 'deps',
      'src/a.ts': 'Hit\r\n',
      'src/d/b.ts': '-\nhit',
      '-c.md': 'hit',
      bin: 'hit\0',
    };
    const { workspace, call } = await toolsOn(files);
    await sh(workspace, 'mkdir deps; echo hit > deps/x.ts; seq 5000 > many');
    expect(await call('list_files', { glob: '*.ts' })).toBe('src/a.ts\nsrc/d/b.ts');
    expect(await call('list_files', { path: 'src', glob: 'd/*' })).toBe('src/d/b.ts');
    const search = (args) => call('search_files', args);
    expect(await search({ pattern: 'hit' })).toBe('-c.md:1:hit\nsrc/d/b.ts:2:hit');
    expect(await search({ pattern: 'hit$', glob: '*.ts', ignoreCase: true })).toBe(
      'src/a.ts:1:Hit\nsrc/d/b.ts:2:hit',
    );
    expect(await search({ pattern: '-', path: 'src', glob: 'd/*' })).toBe('src/d/b.ts:1:-');
    expect(await search({ pattern: 'hit', path: 'deps/x.ts' })).toBe('deps/x.ts:1:hit');
    expect(await search({ pattern: '\\d' })).toMatch(/many:200:200\n\[The first 200 matches/);
    await expect(search({ pattern: 'f(' })).rejects.toMatchObject(refusal('invalid', /unclosed group/));
  });
});

describe('edit_file', () => {
  it.each([
    ['CRLF and a BOM', '\uFEFFa\r\nb\r\nc', 'a\nb', 'x\ny\nz', '\uFEFFx\r\ny\r\nz\r\nc'],
    ['mixed endings', 'a\r\nb\nc\r\n', 'c', 'c\nd', 'a\r\nb\nc\r\nd\r\n'],
    ['a leading line break', 'a\r\nb\r\n', '\nb', '', 'a\r\n'],
    ['dollar signs', 'é a', 'a', "$& $'", "é $& $'"],
  ])('keeps %s', async (_, before, old, replacement, after) => {
    const { workspace, call } = await toolsOn({ f: before });
    await call('edit_file', { path: 'f', old, new: replacement });
    expect(await read(workspace, 'f')).toBe(after);
  });

  it('keeps the bytes of a file that is not UTF-8, and its mode', async () => {
    const { workspace, call } = await toolsOn({ f: Buffer.from('caf\xe9 one', 'latin1'), bin: 'one\0' });
    await sh(workspace, 'chmod +x f');
    await call('edit_file', { path: 'f', old: 'one', new: 'two' });
    await expect(call('edit_file', { path: 'f', old: 'two', new: 'é' })).rejects.toThrow('not UTF-8');
    await expect(call('edit_file', { path: 'bin', old: 'one', new: '' })).rejects.toThrow('binary');
    expect(Buffer.from(await workspace.readFile('f')).toString('latin1')).toBe('caf\xe9 two');
    await sh(workspace, 'test -x f');
  });

  it('explains a miss or an ambiguity, and replaces all on request', async () => {
    const { workspace, call } = await toolsOn({ f: '\ta b\n\ta b\n' });
    const edit = (old, all?) => call('edit_file', { path: 'f', old, new: 'c', all });
    await expect(edit('a b')).rejects.toThrow('2 times (lines 1, 2)');
    await expect(edit('  a b')).rejects.toThrow('different spacing');
    await expect(edit('1\t\ta b')).rejects.toThrow('line numbers');
    await edit('a b', true);
    expect(await read(workspace, 'f')).toBe('\tc\n\tc\n');
  });
});

it('gives a failed or timed-out command as a normal result', async () => {
  const { call } = await toolsOn({});
  expect(await call('run_command', { command: String.raw`printf '\e[31mbad\n'; exit 3` })).toBe(
    'The command failed: exit code 3.\nOutput:\nbad',
  );
  expect(await call('run_command', { command: 'sleep 600', timeoutSeconds: 1 })).toMatch(
    /timed out after 1 sec/,
  );
});
