import { STOP_SIGNALS } from '#programs';
import { LaunchError } from './launch-error.js';
import { beginLaunch, type LaunchOptions } from './launch.js';
import { findStack } from './running-stack.js';
import type { StackAddress } from './stack-record.js';
import type { StackControl } from './supervisor/spawn.js';

type ForegroundOptions = Omit<LaunchOptions, 'detach'>;

/**
 * Turns Ctrl-C and its kin into an orderly stop. Repeats are ignored: one key press arrives from the terminal and
 * again from each parent that passes signals on.
 * @returns What stops the stack in any case, gives the signals back, and tells which one came.
 */
function stopOnSignals({ stop }: StackControl) {
  let received: NodeJS.Signals | undefined;
  const listener = (signal: NodeJS.Signals) => {
    received ??= signal;
    void stop();
  };
  for (const signal of STOP_SIGNALS) process.on(signal, listener);
  return async function finish() {
    await stop();
    for (const signal of STOP_SIGNALS) process.off(signal, listener);
    return received;
  };
}

/** Runs a stack until a signal or `stopStack` ends it, and resolves once no process of it is left. */
export async function runInForeground(
  options: ForegroundOptions,
  onReady: (stack: StackAddress) => void,
): Promise<void> {
  const supervisor = await beginLaunch(options);
  const finish = stopOnSignals(supervisor);
  try {
    const stack = await supervisor.ready.catch(() => undefined); // `ended` has the reason.
    if (stack) onReady({ url: stack.url, token: stack.token });
    const failure = await supervisor.ended;
    if (failure) throw failure;
  } finally {
    await finish();
  }
}

/**
 * Does work against the home's running stack, or else against one that runs for just that long. In that case a
 * signal first stops the stack and then has its usual effect on this process.
 */
export async function withStack<T>(
  options: ForegroundOptions,
  work: (stack: StackAddress & { temporary: boolean }) => Promise<T>,
): Promise<T> {
  const running = await findStack(options.env);
  if (running) return work({ ...running, temporary: false });

  const supervisor = await beginLaunch(options);
  const finish = stopOnSignals(supervisor);
  try {
    const { url, token } = await supervisor.ready;
    const stopped = supervisor.ended.then((failure) => {
      throw failure ?? new LaunchError('interrupted', 'The stack was stopped.');
    });
    return await Promise.race([stopped, work({ url, token, temporary: true })]);
  } catch (error) {
    if (!(error instanceof LaunchError && error.code === 'already-running')) throw error;
  } finally {
    const signal = await finish();
    if (signal) process.kill(process.pid, signal);
  }
  return withStack(options, work); // Another command started one first.
}
