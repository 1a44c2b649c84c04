import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { which } from '#programs';
import { temporaryHome } from '#testing';
import { BIN, inPipe } from './terminal.js';

let home: Awaited<ReturnType<typeof temporaryHome>>;
const inHome = (...names: string[]) => path.join(home.home, ...names);

async function cli(args: string[], more = {}) {
  const result = await inPipe([...args, '--json'], { ...home.env, ...more }, home.home);
  return { exitCode: result.exitCode, json: JSON.parse(result.stdout), stderr: result.stderr };
}

beforeAll(async () => {
  home = await temporaryHome();
  for (const name of ['empty', 'full']) mkdirSync(inHome(name));
  writeFileSync(inHome('full/file'), '');
});
afterAll(() => home.remove());

test.concurrent.each([
  [['run', ' '], 'The goal is empty'],
  [['run', 'Go', '--dir', 'missing'], 'missing does not exist'],
  [['run', 'Go', '--out', 'full'], 'full is not empty'],
  [['run', 'Go', '--dir', 'empty', '--out', './empty/'], 'the same folder as --dir'],
  [['run', 'Go', '--detach', '--out', 'new'], 'musterlog wait ID --out new'],
  [['run', 'Go', '--team', 'none.yaml'], 'none.yaml does not exist'],
  [['run', 'Go', '--budget-usd', '1,50'], 'with no comma'],
  [['run', 'Go', '--limit', 'speed=1'], 'membersAtOnce'],
  [['run', 'Go'], /anthropic\/claude-sonnet-5-5[^]*musterlog demo/],
  [['run', 'Go', '--file', 'none.pdf'], 'none.pdf does not exist'],
  [['knowledge', 'add', 'full', '--team', 'a'], 'full is a folder'],
  [['skill', 'import', 'full'], 'full has no SKILL.md'],
  [['up', '--workers', '0'], 'from 1 to 64'],
  [['status', 'm-0'], 'There is no mission "m-0"'],
  [['set', 'm-0'], 'at least one setting'],
  [['schedule', 'create', 'Go'], 'either --cron or --every'],
  [['stauts'], 'Did you mean status?'],
])('%j exits 2, and starts no stack', async (args, message) => {
  const { exitCode, json, stderr } = await cli(args);
  expect(exitCode).toBe(2);
  expect(json.error.message).toMatch(message);
  expect(stderr).toMatch(message);
  expect(existsSync(inHome('run'))).toBe(false);
});

test('a home that has never run has no missions and no processes', async () => {
  const [list, ps, down, doctor] = await Promise.all(
    [['list'], ['ps'], ['down'], ['doctor']].map((args) => cli(args)),
  );
  expect([list!.json, ps!.json, down!.json]).toEqual([[], [], { stopped: false }]);
  expect(doctor!.exitCode).toBe(1);
  expect(doctor!.json).toContainEqual(expect.objectContaining({ name: 'model', ok: false }));
});

(process.platform === 'linux' ? describe : describe.skip)(
  'service, with systemctl and loginctl mocked',
  () => {
    const KEY = 'sk-"a b"\\$HOME`id`%h\nsecond line';
    const settings = () => ({
      HOME: inHome('user'),
      XDG_CONFIG_HOME: '',
      MUSTERLOG_HOME: inHome('my 100% [own] home'),
      PATH: inHome('mocks'),
      ANTHROPIC_API_KEY: KEY,
      UNRELATED_SECRET: 'stays out',
    });
    const calls = () => readFileSync(inHome('calls'), 'utf8').trim().split('\n');
    let installed: { name: string; files: [string, string] };

    beforeAll(async () => {
      mkdirSync(inHome('mocks'));
      for (const name of ['systemctl', 'loginctl']) {
        writeFileSync(inHome('mocks', name), `#!/bin/sh\necho ${name} "$@" >> '${inHome('calls')}'\n`, {
          mode: 0o755,
        });
      }
      installed = (await cli(['service', 'install', '--workers', '2'], settings())).json;
    });

    test('install keeps keys in a private file, intact, and starts the unit', async () => {
      const [unit, secrets] = installed.files;
      expect(unit).toBe(inHome('user/.config/systemd/user', installed.name));
      expect(readFileSync(unit, 'utf8')).toContain(`"${BIN}" "up" "--no-link" "--workers" "2"`);
      expect(readFileSync(unit, 'utf8')).not.toContain('sk-');
      expect(statSync(secrets).mode & 0o777).toBe(0o600);
      // systemd reads double quotes in this file as a POSIX shell does.
      const read = await execa('/bin/sh', [
        '-c',
        '. "$0"; printf %s "$ANTHROPIC_API_KEY$UNRELATED_SECRET"',
        secrets,
      ]);
      expect(read.stdout).toBe(KEY);
      expect(calls()).toEqual([
        'systemctl --user daemon-reload',
        `systemctl --user enable ${installed.name}`,
        `systemctl --user restart ${installed.name}`,
        'loginctl --no-ask-password enable-linger',
      ]);
    });

    (which('systemd-analyze', process.env) ? test : test.skip)(
      'systemd-analyze, where present, finds no fault',
      async () => {
        const { all } = await execa('systemd-analyze', ['verify', installed.files[0]], { all: true });
        expect(all).not.toContain(installed.name);
      },
    );

    test('uninstall stops it and removes the keys', async () => {
      expect((await cli(['service', 'uninstall'], settings())).json.removed).toEqual(installed.files);
      expect(installed.files.filter((file) => existsSync(file))).toEqual([]);
      expect(calls().at(-1)).toBe(`systemctl --user disable --now ${installed.name}`);
    });
  },
);
