// What the package's scripts run: the set-up, then one task under Node 24. This file must run on Node 20, before
// anything is installed, and writes nothing to stdout.
import { existsSync } from 'node:fs';
import path from 'node:path';
import {
  BROWSER,
  handOver,
  messageOf,
  orExplain,
  prepareCheckout,
  programsNeeded,
  providePrograms,
  reportOnStderr,
  ROOT,
} from '#programs';

const [name = '', ...args] = process.argv.slice(2);

/** @type {Record<string, (env: NodeJS.ProcessEnv) => Promise<void>>} */
const TASKS = {
  async start(env) {
    const command = args.length > 0 ? args : ['up'];
    const fetching = providePrograms(programsNeeded(env), env);
    // Other commands may do without the program, and `doctor` is for just this case.
    if (command[0] === 'up') await orExplain(fetching);
    else await fetching.catch((/** @type {unknown} */ error) => reportOnStderr(messageOf(error)));
    await handOver('node', [path.join(ROOT, 'bin/musterlog.js'), ...command], { env });
  },
  test: (env) => jest(env, args),
  'test:live': (env) => jest({ ...env, MUSTERLOG_LIVE: '1' }, ['--runInBand', ...args]),
  async bench(env) {
    await handOver('node', [path.join(ROOT, 'tests/bench/main.ts'), ...args], { env: await forTests(env) });
  },
  async chaos(env) {
    await handOver('node', [path.join(ROOT, 'tests/chaos/main.ts'), ...args], { env: await forTests(env) });
  },
  simulate: (env) => handOver('node', [path.join(ROOT, 'tests/simulation/main.ts'), ...args], { env }),
  build: () => Promise.resolve(),
  // npm runs this before it packs, and when it installs from git.
  prepare: (env) =>
    handOver('node', ['node_modules/typescript/bin/tsc', '-p', 'tools/tsconfig.client.json'], {
      env,
      cwd: ROOT,
      stdio: ['ignore', 2, 2],
    }),
  async check(env) {
    // The boundary rule needs the project graph, and passes in silence when ESLint runs without Nx.
    const targets = args.length > 0 ? args : ['lint-all', 'format-check', 'typecheck'];
    const options = ['--projects=musterlog', '--parallel=1', '--output-style=static'];
    const PATH = [path.join(ROOT, 'node_modules/.bin'), env.PATH].join(path.delimiter);
    await handOver('nx', ['run-many', ...options, '--targets', ...targets], {
      env: { ...env, PATH },
      cwd: ROOT,
    });
  },
};

/**
 * Tests start servers of their own, whatever the settings name.
 * @param {NodeJS.ProcessEnv} env
 */
async function forTests(env) {
  // Without it only the browser tests fail, so the others may as well run.
  await providePrograms([BROWSER], env).catch((/** @type {unknown} */ error) =>
    reportOnStderr(messageOf(error)),
  );
  return orExplain(providePrograms(programsNeeded({}), env));
}

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {string[]} words
 */
async function jest(env, words) {
  const fromRoot = (/** @type {string} */ word) =>
    process.cwd() !== ROOT && existsSync(word) ? path.resolve(word) : word;
  const node = ['--experimental-vm-modules', '--disable-warning=ExperimentalWarning'];
  await handOver('node', [...node, 'node_modules/jest/bin/jest.js', ...words.map(fromRoot)], {
    env: await forTests(env),
    cwd: ROOT,
  });
}

/**
 * Takes back what npm added for this package's scripts, which would otherwise reach agents' commands: this
 * checkout's development tools on PATH, its silenced log, and itself as the current package.
 * @param {NodeJS.ProcessEnv} env
 * @returns {NodeJS.ProcessEnv}
 */
function withoutNpmAdditions(env) {
  const added = /^(INIT_CWD|NODE|npm_(?!config_).*|npm_config_(loglevel|local_prefix))$/;
  const folders = (env.PATH ?? '').split(path.delimiter);
  const lastAdded = folders.findIndex((folder) => folder.endsWith('node-gyp-bin'));
  return {
    ...Object.fromEntries(Object.entries(env).filter(([key]) => !added.test(key))),
    PATH: folders.slice(lastAdded + 1).join(path.delimiter),
    PWD: process.cwd(),
  };
}

const task = TASKS[name];
if (!task) {
  reportOnStderr(`Usage: node tools/run.js ${Object.keys(TASKS).join('|')} [ARGS]`);
  process.exit(2);
}
// npm runs scripts in the package's folder, but relative paths are meant from where the user typed the command.
process.chdir(process.env.INIT_CWD ?? '.');
await orExplain(prepareCheckout(withoutNpmAdditions(process.env)).then(task));
