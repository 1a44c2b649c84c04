// Imported before the product is, which then gets these two modules in place of two packages.
import { registerHooks } from 'node:module';

const STAND_INS = new Map([
  ['@temporalio/workflow', import.meta.resolve('../ports/workflow-sdk.ts')],
  ['lru-cache', import.meta.resolve('./small-cache.ts')],
]);

registerHooks({
  resolve: (name, context, next) =>
    next((context.parentURL?.includes('/dist/libs/') && STAND_INS.get(name)) || name, context),
});
