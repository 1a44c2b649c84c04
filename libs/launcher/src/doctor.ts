import { accessSync, constants, existsSync, readFileSync, statfsSync, statSync } from 'node:fs';
import path from 'node:path';
import { capture, cureFor, findProgram, messageOf, programsNeeded, which, withOnPath } from '#programs';
import { homeFolder } from './home.js';
import { DEFAULT_PORT, isFree, portSetting } from './ports.js';
import { readLiveRecord } from './stack-record.js';

export interface Check {
  /** A program's command, or `sandbox`, `model`, `home` or `port`. */
  name: string;
  ok: boolean;
  found: string;
  /** Present when the check fails. */
  cure?: string;
}

const passed = (name: string, found: string): Check => ({ name, ok: true, found });
const failed = (name: string, found: string, cure: string): Check => ({ name, ok: false, found, cure });

/** MongoDB alone sets aside 300 MB for its journal. */
const LEAST_FREE_BYTES = 1e9;
const APPARMOR_SWITCH = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';

/** The settings without which a provider cannot be called. */
const PROVIDER_NEEDS = new Map([
  ...['anthropic', 'openai', 'openrouter', 'deepseek', 'minimax', 'gemini'].map(
    (provider): [string, string[]] => [provider, [`${provider.toUpperCase()}_API_KEY`]],
  ),
  ['compatible', ['MUSTERLOG_COMPATIBLE_BASE_URL']],
  ['ollama', []],
  ['demo', []],
]);

/** Looks at this machine and these settings. It fetches nothing and calls no model. */
export async function doctor(env = process.env): Promise<Check[]> {
  const files: string[] = [];
  const programs = await Promise.all(
    programsNeeded(env).map(async (program) => {
      const result = await findProgram(program, env);
      if (!result.ok)
        return failed(program.name, result.problem, `\`npm start\` tries to fetch it. ${cureFor(program)}`);
      files.push(result.file);
      return passed(program.name, `${result.version} at ${result.file}`);
    }),
  );
  return [
    ...programs,
    await checkSandbox(withOnPath(files, env)),
    checkModel(env),
    checkHome(env),
    await checkPort(env),
  ];
}

/** Really runs a command in it: the programs are often there while the system forbids what they need. */
async function checkSandbox(env: NodeJS.ProcessEnv): Promise<Check> {
  if (env.MUSTERLOG_SANDBOX?.trim().toLowerCase() === 'off') {
    return passed('sandbox', "turned off by MUSTERLOG_SANDBOX: commands run with all of this user's rights");
  }
  if (process.platform !== 'linux') {
    const cure =
      "Run Musterlog on Linux, or set MUSTERLOG_SANDBOX=off to run commands with all of this user's rights.";
    return failed('sandbox', `there is none for ${process.platform}`, cure);
  }
  const missing = ['bwrap', 'socat'].filter((name) => !which(name, env));
  if (missing.length > 0)
    return failed('sandbox', 'its programs are missing', `Install ${missing.join(' and ')}.`);
  try {
    const isolation = '--unshare-all --unshare-user --cap-drop ALL --ro-bind / / --dev /dev --proc /proc';
    await capture('bwrap', [...isolation.split(' '), '/bin/sh', '-c', 'exit 0'], { env, timeout: 30_000 });
    return passed('sandbox', 'bwrap ran a command');
  } catch (error) {
    const cure =
      existsSync(APPARMOR_SWITCH) && readFileSync(APPARMOR_SWITCH, 'utf8').trim() === '1'
        ? 'AppArmor forbids user namespaces. Give bwrap a profile that allows them, or run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`.'
        : 'Let this user create namespaces. In a container, its seccomp and AppArmor profiles must allow that.';
    return failed('sandbox', messageOf(error), cure);
  }
}

function checkModel(env: NodeJS.ProcessEnv): Check {
  const model = env.MUSTERLOG_MODEL?.trim();
  const format =
    'Set MUSTERLOG_MODEL to PROVIDER/ID, such as anthropic/ID, openai/ID or ollama/ID; or choose a model in the console.';
  if (!model) return failed('model', 'MUSTERLOG_MODEL is not set', format);
  const provider = /^([a-z]+)\/./.exec(model)?.[1] ?? '';
  const needs = PROVIDER_NEEDS.get(provider);
  if (!needs) return failed('model', `${JSON.stringify(model)} names no known provider`, format);
  const missing = needs.find((name) => !env[name]?.trim());
  if (missing) return failed('model', `${model}, but ${missing} is not set`, `Set ${missing}.`);
  return passed('model', `${model} (not called)`);
}

function checkHome(env: NodeJS.ProcessEnv): Check {
  const home = homeFolder(env);
  const cure = 'Set MUSTERLOG_HOME to a folder that you can write to, on a disk with 1 GB free.';
  let nearest = home;
  while (!existsSync(nearest)) nearest = path.dirname(nearest);
  if (!statSync(nearest).isDirectory()) return failed('home', `${nearest} is not a folder`, cure);
  try {
    accessSync(nearest, constants.W_OK | constants.X_OK);
  } catch {
    return failed('home', `${nearest} is not writable`, cure);
  }
  const { bavail, bsize } = statfsSync(nearest);
  const found = `${home}, ${((bavail * bsize) / 1e9).toFixed(1)} GB free`;
  return bavail * bsize < LEAST_FREE_BYTES ? failed('home', found, cure) : passed('home', found);
}

async function checkPort(env: NodeJS.ProcessEnv): Promise<Check> {
  const cure = 'Set MUSTERLOG_PORT to a free port, or unset it.';
  try {
    const wanted = portSetting(env);
    const running = readLiveRecord(homeFolder(env))?.address;
    if (running) return passed('port', `this home's stack runs at ${running.url}`);
    const port = wanted ?? DEFAULT_PORT;
    if (port !== 0 && (await isFree(port))) return passed('port', `${port} is free`);
    if (wanted) return failed('port', `${wanted} is in use or not allowed`, cure);
    return passed('port', 'a free one will be chosen');
  } catch (error) {
    return failed('port', messageOf(error), cure);
  }
}
