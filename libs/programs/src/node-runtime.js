import { providePrograms } from './provide.js';
import { programsNamed } from './table.js';
import { isAtLeast } from './versions.js';

const NODE = programsNamed('node');

/** @param {string} nodeVersion */
export function isNewEnough(nodeVersion) {
  return NODE.every(({ minimum }) => isAtLeast(nodeVersion, minimum));
}

/**
 * The environment with a PATH whose `node` and `npm` can run Musterlog.
 * @param {NodeJS.ProcessEnv} env
 */
export function provideNode(env) {
  return providePrograms(NODE, env);
}
