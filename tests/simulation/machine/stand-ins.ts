// Imported before the product is, which then gets these two modules in place of two packages.
import { registerHooks } from 'node:module';

const DIST = new URL('../../../dist/', import.meta.url).href;
const STAND_INS = new Map([
  ['@temporalio/workflow', import.meta.resolve('../ports/workflow-sdk.ts')],
  ['lru-cache', import.meta.resolve('./small-cache.ts')],
]);

function redirected(name, parent = '') {
  if (parent.startsWith(DIST)) return STAND_INS.get(name) ?? name;
  // The domain's fixtures are not built, and are to use the same deciders as the rest.
  if (parent.endsWith('.fixture.ts'))
    return name === '../../index.js' ? '#domain' : name.replace(/\.js$/, '.ts');
  return name;
}

registerHooks({ resolve: (name, context, next) => next(redirected(name, context.parentURL), context) });
