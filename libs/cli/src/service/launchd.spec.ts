import { execFileSync, spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { launchdPlan } from './launchd.js';

const PARSERS: [string, ...string[]][] = [
  ['plutil', '-convert', 'json', '-o', '-', '-'],
  ['python3', '-c', 'import json, plistlib, sys; print(json.dumps(plistlib.loads(sys.stdin.buffer.read())))'],
];
const parser = PARSERS.find(([program]) => !spawnSync(program, ['-h']).error);

const spec = {
  suffix: '',
  home: '/Users/R&D <1>/.musterlog',
  command: ['/opt/my node', '/a&b/musterlog.js', 'up'],
  settings: { ANTHROPIC_API_KEY: `</string>&amp; "é" ]]>\r\n'` },
};

(parser ? test : test.skip)('an outside parser, where there is one, reads every value back', () => {
  const [program, ...args] = parser!;
  const input = launchdPlan(spec).files[0]!.content();
  expect(JSON.parse(execFileSync(program, args, { input, encoding: 'utf8' }))).toMatchObject({
    Label: 'musterlog.stack',
    ProgramArguments: spec.command,
    EnvironmentVariables: spec.settings,
    RunAtLoad: true,
    KeepAlive: { SuccessfulExit: false },
    StandardErrorPath: `${spec.home}/logs/service.log`,
  });
});

test('a value that XML cannot hold is refused', () => {
  expect(launchdPlan({ ...spec, settings: { KEY: '\x01' } }).files[0]!.content).toThrow('control character');
});
