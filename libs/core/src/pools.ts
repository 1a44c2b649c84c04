import { describeProgress, hasWork, memberOf, standingOf, type Mission } from '#domain';
import type { WorkQueue } from './ports/work-queue.js';
import { workerQueue } from './queues.js';

const NAMED_TASKS = 5;

/** A pool that has work of a mission's and no worker. */
export interface EmptyPool {
  pool: string;
  tasks: string[];
}

type Presence = Pick<WorkQueue, 'isServed'>;

/** The log cannot tell whether a worker is there, so the workers are asked. */
export async function emptyPools(mission: Mission, queues: Presence): Promise<EmptyPool[]> {
  if (!['planning', 'running'].includes(standingOf(mission).status)) return [];
  const due = mission.seats
    .values()
    .filter((seat) => seat.role !== 'leader' && seat.role !== 'verifier' && hasWork(seat));
  const pools = [...Map.groupBy(due, ({ agent }) => memberOf(mission, agent).pool)];
  const served = await Promise.all(pools.map(([pool]) => queues.isServed(workerQueue(pool))));
  return pools
    .filter((_, index) => !served[index])
    .map(([pool, seats]) => ({ pool, tasks: [...new Set(seats.flatMap(({ task }) => task ?? []))] }));
}

function whatWaits({ tasks }: EmptyPool): string {
  if (tasks.length === 0) return 'An agent waits';
  if (tasks.length > NAMED_TASKS) return `${tasks.length} tasks wait`;
  return tasks.length === 1 ? `Task ${tasks.join()} waits` : `Tasks ${tasks.join(', ')} wait`;
}

/** Undefined where there are none. */
export function describeEmptyPools(pools: EmptyPool[]): string | undefined {
  const sentences = pools.map(
    (empty) =>
      `${whatWaits(empty)}, because the pool "${empty.pool}" has no worker. Start one with MUSTERLOG_POOLS=${empty.pool}.`,
  );
  return sentences.join(' ') || undefined;
}

/** `describeProgress`, and what waits for a worker. */
export async function describeLiveProgress(mission: Mission, queues: Presence): Promise<string> {
  const waiting = describeEmptyPools(await emptyPools(mission, queues));
  return [describeProgress(mission), waiting].filter(Boolean).join(' ');
}
