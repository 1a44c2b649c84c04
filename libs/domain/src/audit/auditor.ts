import type { Commit } from '../log/commit.js';
import { contextOf, foldCommit, known } from '../log/decider.js';
import type { MissionEvent } from '../mission/events.js';
import { evolveMission } from '../mission/evolve/evolve-mission.js';
import { reviewOf } from '../mission/lookups.js';
import type { Review } from '../mission/review.js';
import type { Mission, Result } from '../mission/state.js';
import type { ThreadEvent } from '../thread/events.js';
import { evolveThread } from '../thread/evolve-thread.js';
import type { Fault } from './fault.js';
import { missionFaults } from './mission-faults.js';
import { verdictFaults, type Witness } from './verdict-faults.js';

/** A review that closed as passed. */
export interface Pass {
  position: number;
  review: string;
  /** Null for the deliverable. */
  task: string | null;
  snapshot: string;
  /** Those whose verdict was `pass`, with the ids of the evidence that they cited. */
  verifiers: { agent: string; thread: string; evidence: string[] }[];
  /** Those that passed. */
  checks: string[];
  /** The person who passed it in the Verifiers' place. */
  override: { by: string; note: string } | null;
}

export interface PublishedResult extends Pick<Result, 'verification' | 'snapshot'> {
  position: number;
  review: string | null;
}

function passOf(review: Review, position: number): Pass {
  const { id, task = null, snapshot, panel, checkResults = [], override = null } = review;
  const verifiers = panel.flatMap(({ agent, thread = '', verdict }) => {
    const cited = verdict?.findings.flatMap(({ evidence }) => evidence.map((item) => item.id));
    return verdict?.verdict === 'pass' ? { agent, thread, evidence: [...new Set(cited)] } : [];
  });
  const checks = checkResults.filter(({ passed }) => passed).map(({ name }) => name);
  return { position, review: id, task, snapshot, verifiers, checks, override };
}

function asksForPass(event: ThreadEvent): boolean {
  if (event.type !== 'callAnswered') return false;
  return event.reply.toolCalls.some((call) => {
    try {
      return (JSON.parse(call.arguments) as { verdict?: unknown }).verdict === 'pass';
    } catch {
      return false;
    }
  });
}

/** Reads a mission's commits in their order, and notes each one that breaks G2, G3 or G11. */
export class Auditor {
  readonly faults: Fault[] = [];
  readonly passes: Pass[] = [];
  readonly results: PublishedResult[] = [];
  mission?: Mission;
  private readonly witnesses = new Map<string, Witness>();

  /** Throws for a commit that cannot be folded. */
  read(commit: Commit, position: number): void {
    const { kind, id } = commit.aggregate;
    if (kind === 'mission')
      for (const event of commit.events) this.readEvent(event as MissionEvent, commit, position);
    if (kind !== 'thread') return;
    const before = this.witnesses.get(id);
    const own = commit as Commit<ThreadEvent>;
    const reopened = own.events.slice(before ? 0 : 1).some(({ type }) => type === 'threadOpened');
    if (reopened) this.faults.push({ kind: 'log', message: `${id} opens a second time.`, position });
    const thread = known(foldCommit({ evolve: evolveThread }, before?.thread, own), id);
    this.witnesses.set(id, { thread, saidPass: before?.saidPass === true || own.events.some(asksForPass) });
  }

  private readEvent(event: MissionEvent, commit: Commit, position: number): void {
    const { mission: before } = this;
    if (before) {
      const faults =
        event.type === 'verdictRecorded' && event.verdict.verdict === 'pass'
          ? verdictFaults(before, event, commit.actor, this.witnesses.get(event.thread))
          : missionFaults(before, event, commit.actor);
      this.faults.push(...faults.map((fault) => ({ ...fault, position })));
    }
    this.mission = evolveMission(before, event, contextOf(commit));
    if (event.type === 'reviewClosed' && event.outcome === 'passed')
      this.passes.push(passOf(reviewOf(this.mission, event.review), position));
    if (event.type !== 'resultPublished') return;
    const { verification, snapshot, review = null } = event.result;
    this.results.push({ position, verification, snapshot, review });
  }
}
