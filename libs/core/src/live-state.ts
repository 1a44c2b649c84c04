import { hasWork, threadRef, type Mission, type Seat, type Thread } from '#domain';
import type { Aggregates } from './aggregates.js';
import type { Signals } from './ports/signals.js';

export interface LiveThread {
  thread: string;
  agent: string;
  role: Seat['role'];
  task?: string;
  parent?: string;
  /** The member of the simulated population that it plays. */
  persona?: string;
  /** `lost`: a runner has claimed its turn but does not answer. Another takes over when the lease runs out. */
  activity: 'idle' | 'waiting' | 'queued' | 'thinking' | 'tool' | 'lost';
  /** The tool that it runs, or what it waits for. */
  detail?: string;
  steps: number;
  /** The last thing that it said or did. */
  latest?: string;
}

export function latestOf(thread: Thread | undefined): string | undefined {
  const reply = thread?.transcript.findLast((entry) => entry.kind === 'reply')?.reply;
  const calls = reply?.toolCalls.map((call) => `${call.name} ${call.arguments.slice(0, 200)}`) ?? [];
  return reply && [reply.text.slice(0, 500), ...calls].join('\n').trim().toWellFormed();
}

/** What each open thread is doing right now. The log cannot tell slow from dead, so the runners are asked. */
export function liveThreads(
  mission: Mission,
  { threads }: Aggregates,
  signals: Signals,
): Promise<LiveThread[]> {
  const describe = async (seat: Seat): Promise<LiveThread> => {
    const ref = threadRef(mission.id, seat.thread);
    // Asked first: a runner attends from before its claim until after its turn's end.
    const attended = await signals.isAttended(mission.id, seat.thread);
    const thread = await threads.load(ref);
    const { agent, role, task, parent } = seat;
    const live = {
      thread: seat.thread,
      agent,
      role,
      task,
      parent,
      persona: seat.persona?.id,
      steps: thread?.replies ?? 0,
      latest: latestOf(thread),
    };
    if (thread?.turn?.runner === undefined) {
      const waitsFor = mission.pausedAt === undefined ? seat.wait?.kind : 'resume';
      if (waitsFor) return { ...live, activity: 'waiting', detail: waitsFor };
      return { ...live, activity: (thread?.turn ?? (!thread && hasWork(seat))) ? 'queued' : 'idle' };
    }
    if (!attended && !(await signals.isAttended(mission.id, seat.thread)))
      return { ...live, activity: 'lost' };
    const tool = thread.batch?.find(({ result }) => !result)?.call.name;
    return tool === undefined
      ? { ...live, activity: 'thinking' }
      : { ...live, activity: 'tool', detail: tool };
  };
  return Promise.all(
    mission.seats
      .values()
      .filter(({ status }) => status === 'open')
      .map(describe),
  );
}
