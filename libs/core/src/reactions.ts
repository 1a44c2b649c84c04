import { LRUCache } from 'lru-cache';
import { missionRef, threadRef, type Cause, type Mission, type Thread } from '#domain';
import type { Aggregates } from './aggregates.js';
import { phaseOf, type PhaseReport } from './phase.js';
import type { StoredCommit } from './ports/event-log.js';
import type { Lifecycle } from './ports/lifecycle.js';
import type { Order, WorkQueue } from './ports/work-queue.js';
import { ENGINE, type PostOffice } from './post-office.js';
import { JOB_QUEUE, queueFor } from './queues.js';
import { syncSchedule } from './replay/recovery.js';
import { canWait, HandIns } from './hand-ins.js';

const THREAD_NEWS = new Set(['turnRequested', 'turnEnded', 'threadClosed']);
const JOB_NEWS = new Set(['checksRequested', 'baselineRequested', 'mergeRequested', 'jobResumed']);

/**
 * The effects of the Team Engine. Each does what the present state still owes, and a commit only prompts it
 * to look, so it is safe to see a commit twice, late, or in several processes.
 */
export class Reactions {
  /** These two only save repeating what is harmless to repeat. */
  private readonly ordered = new LRUCache<string, true>({ max: 10_000 });
  /** Versions of missions that kept their phase and brought no alarm forward, which a workflow need not hear of. */
  private readonly uneventful = new LRUCache<string, true>({ max: 20_000 });

  private readonly handIns: HandIns;

  constructor(
    private readonly aggregates: Aggregates,
    private readonly post: PostOffice,
    private readonly queue: WorkQueue,
    private readonly lifecycle: Lifecycle,
  ) {
    this.handIns = new HandIns(post);
    aggregates.missions.watch((before, after) => {
      const [was, now] = [phaseOf(before), phaseOf(after)];
      if (was.phase === now.phase && (now.alarm ?? Infinity) >= (was.alarm ?? Infinity))
        this.uneventful.set(`${after.id}/${after.version}`, true);
    });
  }

  async onCommit(stored: StoredCommit): Promise<void> {
    const { aggregate, version, events } = stored.commit;
    const { missions, threads } = this.aggregates;
    this.aggregates.observe(stored);
    if (aggregate.kind === 'mission') {
      const mission = await missions.load(aggregate, version);
      if (!mission) return;
      await Promise.all([
        this.deliver(mission),
        events.some(({ type }) => JOB_NEWS.has(type)) && this.orderJobs(mission),
      ]);
      if (!this.uneventful.has(`${mission.id}/${version}`)) await this.lifecycle.touch(mission.id);
    } else if (aggregate.kind === 'thread' && events.some(({ type }) => THREAD_NEWS.has(type))) {
      const thread = await threads.load(aggregate, version);
      if (thread) await this.followThread(aggregate.ownerId, thread, { aggregate, version });
    } else if (aggregate.kind === 'schedule') {
      await syncSchedule(this.aggregates, this.lifecycle, aggregate);
    }
  }

  /** The workflow's activity: does what the clock has made due, and makes good anything that was missed. */
  async tick(id: string): Promise<PhaseReport> {
    const result = await this.post.send(id, { type: 'tick' }, { actor: ENGINE });
    if (!result.ok) return { phase: 'ended', alarm: null };
    const mission = result.state;
    await Promise.all([this.deliver(mission), this.orderJobs(mission)]);
    for (const seat of mission.seats.values().filter(({ status }) => status !== 'closed')) {
      const thread = await this.aggregates.threads.load(threadRef(id, seat.thread));
      if (!thread) continue;
      this.ordered.delete(`${id}/${thread.id}/${thread.turnNumber}`);
      await this.followThread(id, thread);
    }
    return phaseOf(mission);
  }

  private async deliver(mission: Mission): Promise<void> {
    const threads = await this.post.deliver(mission);
    await Promise.all(threads.map((thread) => this.orderTurn(mission.id, thread)));
  }

  private async orderTurn(mission: string, thread: Thread): Promise<void> {
    const key = `${mission}/${thread.id}/${thread.turnNumber}`;
    if (!thread.turn || this.ordered.has(key)) return;
    const order: Order = { kind: 'turn', mission, thread: thread.id, turn: thread.turnNumber };
    await this.queue.publish(queueFor(thread.profile), order);
    this.ordered.set(key, true);
  }

  private async orderJobs({ id: mission, jobs }: Mission): Promise<void> {
    const due = jobs.values().filter((job) => job.stalled === undefined);
    await Promise.all(due.map((job) => this.queue.publish(JOB_QUEUE, { kind: 'job', mission, job: job.id })));
  }

  /** Reports first, so that the turn that has ended gives its loan back before the next one borrows. */
  private async followThread(mission: string, thread: Thread, cause?: Cause): Promise<void> {
    const seen = this.aggregates.missions.peek(missionRef(mission));
    const seat = seen?.seats.get(thread.id);
    const reports = thread.reports.slice(seat?.reportedTurn ?? 0);
    const closed =
      thread.closed && seat?.status !== 'closed' ? { readThrough: thread.readThrough } : undefined;
    const news = { thread: thread.id, reports, closed };
    if (reports.length > 0 || closed) {
      if (canWait(seen, thread, news)) await this.handIns.report(mission, news, cause);
      else await this.post.send(mission, { type: 'reportThread', ...news }, { actor: ENGINE, cause });
    }
    await this.orderTurn(mission, thread);
  }
}
