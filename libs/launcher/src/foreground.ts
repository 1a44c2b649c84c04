import { STOP_SIGNALS } from '#programs';
import { LaunchError } from './launch-error.js';
import { type LaunchedStack, type LaunchOptions, launchStack } from './launch.js';
import { findStack } from './running-stack.js';
import type { StackAddress } from './stack-record.js';

type ForegroundOptions = Omit<LaunchOptions, 'detach' | 'signal'>;

/**
 * Turns Ctrl-C and its kin into an orderly stop. Repeats are ignored: one key press arrives from the terminal and
 * again from each parent that passes signals on.
 */
function stopOnSignals(stack: LaunchedStack) {
  let received: NodeJS.Signals | undefined;
  const stop = (signal: NodeJS.Signals) => {
    received ??= signal;
    void stack.stop();
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  return function restore() {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
    return received;
  };
}

/** Runs a stack until a signal or `stopStack` ends it, and resolves once no process of it is left. */
export async function runInForeground(
  options: ForegroundOptions,
  onReady: (stack: StackAddress) => void,
): Promise<void> {
  const stack = await launchStack(options);
  const restore = stopOnSignals(stack);
  onReady(stack);
  const failure = await stack.ended;
  restore();
  if (failure) throw failure;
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
  let stack: LaunchedStack;
  try {
    stack = await launchStack(options);
  } catch (error) {
    if (error instanceof LaunchError && error.code === 'already-running') return withStack(options, work);
    throw error;
  }
  const restore = stopOnSignals(stack);
  const stopped = stack.ended.then((failure) => {
    throw failure ?? new LaunchError('interrupted', 'The stack was stopped.');
  });
  try {
    return await Promise.race([work({ url: stack.url, token: stack.token, temporary: true }), stopped]);
  } finally {
    await stack.stop();
    const signal = restore();
    if (signal) process.kill(process.pid, signal);
  }
}
