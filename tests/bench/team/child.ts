// Each party to a benchmark has a process of its own, so that none shares a heap or an event loop with another.
import { fork } from 'node:child_process';
import { once } from 'node:events';

/** In the child: answers the parent's requests, one at a time. */
export function serve(methods: Record<string, (...args: never[]) => unknown>) {
  process.on('message', async ([name, ...args]) => process.send!([await methods[name](...args)]));
  process.on('disconnect', () => process.exit());
  process.send!([]);
}

export async function startChild(module: URL, env: NodeJS.ProcessEnv = {}) {
  const child = fork(module, { env: { PATH: process.env.PATH, ...env } });
  const ended = new AbortController();
  child.once('exit', () => ended.abort(new Error(`${module} has ended.`)));
  const answer = async () => (await once(child, 'message', { signal: ended.signal }))[0][0];
  await answer();
  return {
    pid: child.pid!,
    ask(name: string, ...args: unknown[]) {
      child.send([name, ...args]);
      return answer();
    },
    stop: () => void child.kill(),
  };
}
