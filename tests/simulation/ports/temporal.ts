import { runs } from './workflow-sdk.ts';

const RETRY_MS = 1000;

const { mission } = await import(new URL('mission-workflow.js', import.meta.resolve('#workflows')).href);

/** A Temporal that loses no state. Its activities run in `leader` processes, and so meet all of their faults. */
export function temporal(world) {
  const { scheduler, network, dice, cluster } = world;
  const open = new Map();

  /** An attempt that has timed out may still be running when the next one starts. */
  const attempt = (activity, outcome, number = 1) => {
    const { name, args, timeoutMs, attempts } = activity;
    const host = dice.pick(cluster.processes.filter((one) => one.activities && network.reaches(one)));
    if (!host) return void scheduler.after(RETRY_MS, undefined, () => attempt(activity, outcome, number));
    let over = false;
    const once = (action) => () => {
      if (!over) action();
      over = true;
    };
    const fail = once(() => {
      if (number === attempts) outcome.reject(new Error('The activity failed'));
      else scheduler.after(RETRY_MS, undefined, () => attempt(activity, outcome, number + 1));
    });
    scheduler.after(timeoutMs, undefined, fail);
    scheduler.after(dice.between(5, 60), host, async () => {
      const report = await host.activities[name](...args).then(
        (result) => once(() => outcome.resolve(result)),
        (error) => (world.caught(error), fail),
      );
      await network.write(['activity'], report).catch(() => undefined);
    });
  };

  const start = async (id, args = [id]) => {
    const activity = (asked) => new Promise((resolve, reject) => attempt(asked, { resolve, reject }));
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
