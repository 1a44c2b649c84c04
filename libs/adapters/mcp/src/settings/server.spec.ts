import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { serverNamed, serverNames } from './server.js';

const folder = mkdtempSync(path.join(tmpdir(), 'mcp-'));
afterAll(() => rmSync(folder, { recursive: true }));
const env = { MUSTERLOG_MCP_CONFIG: '~/servers.json', HOME: folder, VAULT: 'sesame-123' };

function read(content) {
  writeFileSync(path.join(folder, 'servers.json'), content);
  return serverNamed('s', env);
}
const entry = (s) => read(JSON.stringify({ mcpServers: { s } }));
const CLEAN = '{\n"mcpServers": {"s": {"command": "run", "args": ["http://a//b", "8"]}}\n}\n';

describe('the file', () => {
  it.each([
    ['from Windows', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
    ['with comments and CR endings', `// Mine\r/* all */${CLEAN.replaceAll('\n', '\r')}`],
    ['with trailing commas and a bare number', CLEAN.replace('"8"]}', '8,],},')],
    [
      'from VS Code',
      CLEAN.replace('"mcpServers": {"s": {', '"inputs": [], "servers": {"s": {"type": "stdio",'),
    ],
    ['with other clients’ fields', CLEAN.replace('"args"', '"autoApprove": [], "env": null, "args"')],
    ['with a fault in another server', CLEAN.replace('{"s"', '{"other": 5, "s"')],
  ])('is read %s', (_, content) => {
    expect(read(content).target).toMatchObject({ command: 'run', args: ['http://a//b', '8'], cwd: folder });
  });

  it.each([
    ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'), /Save it as UTF-8/],
    ['Latin-1', Buffer.from(CLEAN.replace('run', 'é'), 'latin1'), /Save it as UTF-8/],
    ['curly quotes', CLEAN.replace('"run"', '“run”'), /line 2, column 33: write straight/],
    ['a no-break space', CLEAN.replace(' ', '\u00a0'), /unusual kind of space/],
    ['a backslash', CLEAN.replace('run', 'C:\\Apps'), /backslash twice/],
    ['a missing comma', CLEAN.replace('",', '"'), /line 2.*comma expected/],
    ['a repeated server', CLEAN.replace('{"s"', '{"s": {}, "s"'), /line 2 repeats the key "s"/],
    ['no wrapper', '{"s": {"command": "run"}}', /under "mcpServers"/],
    ['two lists', '{"servers": {}, "mcpServers": {}}', /Keep one/],
    ['too much', ' '.repeat(2 ** 21), /larger than 1 MiB/],
    ['nothing', '', /no MCP server "s". Add it to .*servers.json/],
  ])('is refused for %s', (_, content, message) => expect(() => read(content)).toThrow(message));

  it('may be missing only from its usual place, and hides disabled servers', () => {
    expect([serverNames({}), serverNames({ MUSTERLOG_HOME: folder })]).toEqual([[], []]);
    expect(() => serverNames({ MUSTERLOG_MCP_CONFIG: `${folder}/none` })).toThrow(/MCP_CONFIG.*no such file/);
    expect(() => read('{"servers": {"s": {"disabled": true}, "t": {}}}')).toThrow(/is disabled/);
    expect(serverNames(env)).toEqual(['t']);
  });
});

describe('an entry', () => {
  it('has its variables and paths filled in', () => {
    const args = ['${VAULT}', '${env:VAULT}', '${UNSET:-none}', '$VAULT'];
    expect(entry({ command: './my tools/run', cwd: '~/work', args }).target).toMatchObject({
      command: `${folder}/my tools/run`,
      cwd: `${folder}/work`,
      args: ['sesame-123', 'sesame-123', 'none', '$VAULT'],
    });
  });

  it('knows its secrets from its paths and plain values', () => {
    const { redact } = entry({
      command: 'run',
      args: ['${VAULT}', '${HOME}', '--token', 'first-1', '--api-key=second-2', 'db://me:third-3@host'],
      env: { GITHUB_PAT: 'fourth-4', MODE: 'verbose' },
    });
    const plain = `${folder} verbose`;
    expect(redact(`sesame-123 first-1 second-2 third-3 fourth-4 ${plain}`)).toBe(
      '[secret] '.repeat(5) + plain,
    );
  });

  const url = 'http://127.0.0.1/mcp';
  it.each([
    [{}, /either a "command" or a "url"/],
    [{ command: 'run', url }, /either a "command" or a "url"/],
    [{ command: 'run', args: '--key sesame' }, /args must be a list/],
    [{ command: 'run', tool: ['a'] }, /"tool" is not one of its fields/],
    [{ command: 'run', trusted: 'false' }, /trusted must be true or false/],
    [{ command: 'run', risks: { a: 'none' } }, /risks.a must be low/],
    [{ command: 'run', type: 'http' }, /"type" must be/],
    [{ command: '${UNSET}' }, /UNSET is not set/],
    [{ command: '${input:key}' }, /only an editor/],
    [{ url, type: 'sse' }, /SSE transport is not supported/],
    [{ url: 'localhost:3000/${VAULT}' }, /must start with http/],
    [{ url: 'http://me:sesame@127.0.0.1' }, /cannot hold a password/],
    [{ url, headers: { 'X-Key': 'sesame\nmore' } }, /header "X-Key"/],
  ])('%j is refused, without its values', (given, message) => {
    expect(() => entry(given)).toThrow(message);
    expect(() => entry(given)).not.toThrow(/sesame/);
  });
});
