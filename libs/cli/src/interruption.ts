import { Interrupted } from './failures.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** While the work runs, Ctrl-C and its kin abort its signal with `Interrupted`, so that it can tidy up. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const listener = (signal: NodeJS.Signals) => controller.abort(new Interrupted(signal));
  for (const signal of STOP_SIGNALS) process.on(signal, listener);
  try {
    return await work(controller.signal);
  } catch (error) {
    controller.signal.throwIfAborted();
    throw error;
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, listener);
  }
}
