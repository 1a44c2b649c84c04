import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from '@jest/globals';
import { doctor } from '#launcher';
import { MODEL_SETTINGS } from '#models';
import { testHome } from './launcher-setup.js';

const onLinux = process.platform === 'linux' ? it : it.skip; // Only Linux has a sandbox.
const examine = async (env) => Object.fromEntries((await doctor(env)).map((check) => [check.name, check]));

onLinux('finds nothing wrong with a machine that is set up', async () => {
  await using home = await testHome([]);
  const checks = await doctor({
    ...home.env,
    MUSTERLOG_MODEL: 'anthropic/any',
    ANTHROPIC_API_KEY: 'secret-key',
  });
  expect(checks.filter(({ ok }) => !ok)).toEqual([]);
  expect(checks.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['mongod', 'sandbox', 'model', 'home', 'port']),
  );
  expect(JSON.stringify(checks)).not.toContain('secret-key');
});

onLinux('names each thing that is wrong, and its cure', async () => {
  await using other = await testHome(['gateway']);
  const bin = path.join(other.home, 'bin');
  mkdirSync(bin);
  const refusing = '[ "$1" = --version ] && echo 0.11.0 && exit; echo "No permissions" >&2; exit 1';
  const scripts = {
    git: 'echo git version 2.9.5',
    socat: 'echo 1.8.0',
    bwrap: refusing,
  };
  for (const [name, code] of Object.entries(scripts))
    writeFileSync(path.join(bin, name), `#!/bin/sh\n${code}\n`, { mode: 0o755 });

  const checks = await examine({
    PATH: bin,
    MUSTERLOG_CACHE: path.join(other.home, 'cache'),
    MUSTERLOG_HOME: path.join(bin, 'git/home'),
    MUSTERLOG_PORT: new URL((await other.launch()).url).port,
    MUSTERLOG_MODEL: 'openai/any',
    TEMPORAL_ADDRESS: 'elsewhere',
  });
  const failure = (found, cure) => ({
    ok: false,
    found: expect.stringContaining(found),
    cure: expect.stringContaining(cure),
  });
  expect(checks).toMatchObject({
    git: failure('is 2.9.5, older than 2.38', 'git 2.38 or later'),
    mongod: failure('not installed', 'MONGODB_URI'),
    sandbox: failure('No permissions', 'namespaces'),
    model: failure('OPENAI_API_KEY is not set', 'Set OPENAI_API_KEY'),
    home: failure('is not a folder', 'MUSTERLOG_HOME'),
    port: failure('in use', 'MUSTERLOG_PORT'),
  });
  expect(checks.temporal).toBeUndefined();
});

it.each([undefined, 'gpt', 'nobody/model', 'compatible/model'])(
  'refuses the model setting %s',
  async (MUSTERLOG_MODEL) => {
    await using home = await testHome([]);
    expect((await examine({ ...home.env, MUSTERLOG_MODEL })).model.ok).toBe(false);
  },
);

it('knows every provider that the model adapters know', async () => {
  await using home = await testHome([]);
  const settings = Object.fromEntries(MODEL_SETTINGS.map((name) => [name, 'set']));
  const providers = MODEL_SETTINGS.flatMap((name) => /([A-Z]+)_API_KEY$/.exec(name)?.[1].toLowerCase() ?? []);
  expect(providers).toContain('compatible');
  for (const provider of providers) {
    const { model } = await examine({ ...home.env, ...settings, MUSTERLOG_MODEL: `${provider}/any` });
    expect(model).toMatchObject({ ok: true });
  }
});
