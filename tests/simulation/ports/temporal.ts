import { runs } from './workflow-sdk.ts';

const ACTIVITY_MS = 10_000;
const RETRY_MS = 1000;

const { mission } = await import(new URL('mission-workflow.js', import.meta.resolve('#workflows')).href);

/** A Temporal that loses no state. Its activities run in `leader` processes, and so meet all of their faults. */
export function temporal(world) {
  const { scheduler, network, dice, cluster } = world;
  const open = new Map();

  /** An attempt that has timed out may still be running when the next one starts. */
  const attempt = (name, args, resolve) => {
    const retry = (ms) => scheduler.after(ms, undefined, () => attempt(name, args, resolve));
    const host = dice.pick(cluster.processes.filter((one) => one.activities && network.reaches(one)));
    if (!host) return void retry(RETRY_MS);
    const deadline = scheduler.now + ACTIVITY_MS;
    const timeout = retry(ACTIVITY_MS);
    const end = (then) =>
      network.write(['activity'], () => {
        if (scheduler.now >= deadline) return;
        timeout.cancelled = true;
        then();
      });
    scheduler.after(dice.between(5, 60), host, () =>
      host.activities[name](...args)
        .then(
          (result) => end(() => resolve(result)),
          (error) => (world.caught(error), end(() => retry(RETRY_MS))),
        )
        .catch(() => undefined),
    );
  };

  const start = async (id, args = [id]) => {
    const activity = (name, given) => new Promise((resolve) => attempt(name, given, resolve));
    const run = { handlers: new Map(), activity };
    open.set(id, run);
    await runs.run(run, () => mission(...args));
    open.delete(id);
    if (run.next) await start(id, run.next);
  };

  const touch = (id) =>
    network.write(['touch'], () => {
      if (!open.has(id)) return void start(id);
      open.get(id).handlers.get('touched')();
      open.get(id).onSignal?.();
    });
  return { lifecycle: { touch }, open };
}
