import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { temporaryHome } from '#testing';
import { inPipe } from '../cli/terminal.js';
import { forge } from './forge.js';

test('the exported demo passes its audit with no server, and fails it once tampered with', async () => {
  const { home, env, remove } = await temporaryHome();
  const [file, changed] = [path.join(home, 'demo.musterlog'), path.join(home, 'changed.musterlog')];
  const audit = async (...args: string[]) => {
    const { exitCode, stdout } = await inPipe(['audit', ...args, '--json'], env);
    return { exitCode, ...JSON.parse(stdout) };
  };
  try {
    const demo = await inPipe(['demo', '--export', file], env);
    expect(demo).toMatchObject({ exitCode: 0 });
    const signer = /--signer (\S+)/.exec(demo.stderr)![1]!;
    const report = await audit(file, '--signer', signer, '--rerun');
    expect(report).toMatchObject({ exitCode: 0, ok: true, results: [{ verification: 'verified' }] });
    expect(report.reruns.length).toBeGreaterThan(1);
    expect(report.reruns.filter(({ recorded, passed }) => recorded !== passed)).toEqual([]);

    const bytes = readFileSync(file);
    bytes.write('"verdict":"fail"', bytes.indexOf('"verdict":"pass"'));
    writeFileSync(changed, bytes);
    expect(await audit(changed)).toMatchObject({ exitCode: 1, ok: false });
    await forge(
      file,
      changed,
      ({ verdicts }) => (verdicts('pass')[0].verdict.findings[0].evidence[0].id = 'ev-0'),
    );
    expect(await audit(changed)).toMatchObject({ exitCode: 1, faults: [{ kind: 'G3' }] });
    expect(existsSync(path.join(home, 'nats'))).toBe(false);
  } finally {
    await remove();
  }
}, 400_000);
