import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { handOver } from './hand-over.js';
import { withLock } from './lock.js';
import { cacheFolder, ROOT } from './machine.js';
import { provideNode } from './node-runtime.js';
import { reportOnStderr } from './provide.js';

/** @typedef {Record<string, { version?: string, integrity?: string, optional?: boolean }>} Packages */

/** Scripts would run this set-up again, and no package here needs its own. `npm pack --dry-run` passes its flag on. */
const INSTALL = [
  'ci',
  '--include=dev',
  '--ignore-scripts',
  '--dry-run=false',
  '--no-audit',
  '--loglevel=error',
];

/**
 * Makes the checkout runnable: Node 24, the packages of the lockfile, and a fresh build. Writes to stderr only.
 * @param {NodeJS.ProcessEnv} userEnv
 * @returns {Promise<NodeJS.ProcessEnv>} The environment with a PATH that finds Node 24.
 */
export async function prepareCheckout(userEnv) {
  const env = await provideNode(userEnv);
  /** @type {import('node:child_process').SpawnOptions} */
  const options = { env, cwd: ROOT, stdio: ['ignore', 2, 2] };
  const checkout = createHash('sha256').update(ROOT).digest('hex').slice(0, 16);
  await withLock(
    path.join(cacheFolder(env), 'locks', `checkout-${checkout}`),
    async () => {
      if (!isInstalled(ROOT)) {
        reportOnStderr('Installing packages, which can take some minutes');
        await handOver('npm', INSTALL, options);
      }
      if (!existsSync(path.join(ROOT, 'dist'))) reportOnStderr('Building');
      await handOver('node', ['tools/build.js'], options);
    },
    () => reportOnStderr('Waiting for another set-up of this checkout'),
  );
  return env;
}

/**
 * Whether node_modules holds what the lockfile asks for, whoever installed it. npm writes its own record there
 * last, so an interrupted install has none.
 * @param {string} root
 */
export function isInstalled(root) {
  const record = path.join(root, 'node_modules/.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(path.join(root, 'package-lock.json'))).every(([place, wanted]) => {
    const found = installed[place];
    if (!found) return place === '' || wanted.optional;
    return found.version === wanted.version && found.integrity === wanted.integrity;
  });
}

/** @param {string} lockfile */
function packagesIn(lockfile) {
  /** @type {unknown} */
  const content = JSON.parse(readFileSync(lockfile, 'utf8'));
  return /** @type {{ packages: Packages }} */ (content).packages;
}
