// Stands in for `@temporalio/workflow`, so that the mission's real workflow runs on the virtual clock.
import { AsyncLocalStorage } from 'node:async_hooks';

/** The run of a workflow whose code is executing: see temporal.ts. */
export const runs = new AsyncLocalStorage();

export const defineSignal = (name) => name;
export const defineQuery = (name) => name;
export const setHandler = (name, handler) => runs.getStore().handlers.set(name, handler);
export const workflowInfo = () => ({ continueAsNewSuggested: false });
export const patched = () => true;

export const proxyLocalActivities = proxyActivities;

export function proxyActivities({ startToCloseTimeout, retry }) {
  const policy = {
    timeoutMs: parseFloat(startToCloseTimeout) * 1000,
    attempts: retry.maximumAttempts ?? Infinity,
  };
  const activityFor = (name) => (id) => runs.getStore().activity({ name, args: [id], ...policy });
  return new Proxy({}, { get: (_, name) => activityFor(name) });
}

export function continueAsNew(...args) {
  runs.getStore().next = args;
  return Promise.resolve();
}

export function condition(holds, ms) {
  const run = runs.getStore();
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      run.onSignal = undefined;
      resolve(holds());
    };
    const timer = ms === undefined ? undefined : setTimeout(end, ms);
    run.onSignal = () => holds() && end();
    run.onSignal();
  });
}
