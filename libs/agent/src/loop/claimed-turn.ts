import {
  attachmentsFor,
  type Aggregates,
  type Attachment,
  type Envelope,
  type Executed,
  type Logger,
  type Models,
  type PostOffice,
  type Signals,
  type Telemetry,
  type Workspace,
  type Workspaces,
} from '#core';
import {
  imagesIn,
  known,
  memberOf,
  missionRef,
  ownsTurn,
  seatOf,
  spawnChainOf,
  threadRef,
  type Actor,
  type AggregateRef,
  type Masker,
  type Mission,
  type MissionCommand,
  type MissionEvent,
  type NextMove,
  type Recall,
  type RunnerCommand,
  type SnapshotId,
  type Thread,
  type ToolOutcome,
  type TranscriptEntry,
  withAnswer,
  type ModelAnswer,
} from '#domain';
import type { Services } from '../services.js';
import type { ProviderGate } from './provider-gate.js';

export interface RunnerDependencies {
  aggregates: Aggregates;
  post: PostOffice;
  signals: Signals;
  models: Models;
  workspaces: Workspaces;
  services: Services;
  gate: ProviderGate;
  logger: Logger;
  secrets: Masker;
  telemetry: Telemetry;
  /** Commands run with no sandbox, which makes them high in risk. */
  unsandboxed: boolean;
}

/** Thrown when the turn has ended or gone to another runner. Whatever was in hand is dropped. */
export class TurnLost extends Error {}

type WithoutEpoch<Command> = Command extends unknown ? Omit<Command, 'epoch'> : never;

/** A runner that has heard from the log within this long cannot have lost its lease. */
const FRESH_MS = 500;
/** The longest that a reply waits for its results before it is committed alone. */
const ANSWER_WAITS_MS = 500;

/** One runner's hold on one turn. Every write goes through here, and carries the claim's epoch. */
export class ClaimedTurn {
  /** Results that ride along with the next commit. Only those of tools that are safe to repeat wait here. */
  readonly outcomes: ToolOutcome[] = [];
  /** Rides along likewise. */
  recall?: Recall;
  /** The version of the lessons that this runner last looked through. */
  lessonsSeen?: number;
  private readonly ref: AggregateRef;
  private readonly actor: Actor;
  private readonly epoch: number;
  private readonly lost = new AbortController();
  private readonly images = new Map<string, string>();
  private heardAt = Date.now();
  private waiting?: { answer: ModelAnswer; timer: NodeJS.Timeout };
  private answering?: Promise<void>;
  private copy?: { workspace: Workspace; snapshot: SnapshotId };

  constructor(
    readonly missionId: string,
    public thread: Thread,
    private version: number,
    readonly uses: RunnerDependencies,
  ) {
    this.ref = threadRef(missionId, thread.id);
    this.actor = { kind: 'agent', id: thread.profile.agent, thread: thread.id };
    this.epoch = thread.epoch;
  }

  get held(): boolean {
    return ownsTurn(this.thread, this.epoch);
  }

  /** Aborts once the turn is no longer ours. */
  get signal(): AbortSignal {
    return this.lost.signal;
  }

  /** The files as the finished tools have left them, committed or not. */
  get snapshot(): SnapshotId {
    return (
      this.outcomes.findLast((outcome) => outcome.snapshot !== undefined)?.snapshot ?? this.thread.snapshot
    );
  }

  /** Looks for an abort, a stop or a takeover. */
  async refresh(): Promise<void> {
    const asked = Date.now();
    const thread = await this.uses.aggregates.threads.load(this.ref);
    this.heardAt = asked;
    if (!thread || ownsTurn(thread, this.epoch)) return;
    this.thread = thread;
    this.lost.abort();
  }

  /** Before an effect outside the thread: a process that was frozen must first learn whether it has been replaced. */
  async confirm(): Promise<void> {
    await this.commitAnswer();
    if (Date.now() - this.heardAt > FRESH_MS) await this.refresh();
    if (!this.held) throw new TurnLost();
  }

  async commit(command: WithoutEpoch<RunnerCommand>): Promise<void> {
    const asked = Date.now();
    const result = await this.uses.aggregates.threads.execute(
      this.ref,
      { ...command, epoch: this.epoch },
      { actor: this.actor },
    );
    if (!result.ok)
      throw result.refusal.code === 'fenced' ? new TurnLost() : new Error(result.refusal.message);
    Object.assign(this, { thread: result.state, version: result.version, heardAt: asked });
    if (!this.held) this.lost.abort();
  }

  /**
   * Commits a reply. One whose tools only look rides along with their results instead, which halves the commits of
   * such a step. It is always committed before any effect outside the thread.
   */
  async record(answer: ModelAnswer, onlyLooks: boolean): Promise<void> {
    const context = { id: this.thread.id, version: this.version + 1, now: Date.now(), actor: this.actor };
    const foreseen = onlyLooks && this.held ? withAnswer(this.thread, answer, context) : undefined;
    if (!foreseen?.batch || !ownsTurn(foreseen, this.epoch))
      return this.commit({ type: 'recordReply', ...answer });
    this.thread = foreseen;
    // If that fails, so does the next `proceed`.
    const timer = setTimeout(() => void this.commitAnswer().catch(() => undefined), ANSWER_WAITS_MS);
    this.waiting = { answer, timer };
  }

  async commitAnswer(): Promise<void> {
    const answer = this.takeAnswer();
    if (answer) this.answering = this.commit({ type: 'recordReply', ...answer });
    await this.answering;
  }

  private takeAnswer(): ModelAnswer | undefined {
    const { waiting } = this;
    this.waiting = undefined;
    clearTimeout(waiting?.timer);
    return waiting?.answer;
  }

  /** Commits the waiting results, with what comes next. */
  async proceed(next?: NextMove): Promise<void> {
    const { recall } = this;
    this.recall = undefined;
    const answer = this.takeAnswer();
    await this.answering;
    return this.commit({ type: 'proceed', answer, outcomes: this.outcomes.splice(0), recall, next });
  }

  async mission(): Promise<Mission> {
    return known(
      await this.uses.aggregates.missions.load(missionRef(this.missionId)),
      `mission ${this.missionId}`,
    );
  }

  async send(command: MissionCommand, key?: string): Promise<Executed<Mission, MissionEvent>> {
    await this.confirm();
    const commandId = key === undefined ? undefined : `${this.thread.id}/${key}`;
    return this.uses.post.send(this.missionId, command, {
      actor: this.actor,
      commandId,
      cause: { aggregate: this.ref, version: this.version },
    });
  }

  /** For a command to another aggregate. That may be no part of the mission, so the actor names the mission too. */
  async envelopeFor(key: string): Promise<Envelope> {
    await this.confirm();
    return {
      actor: { ...this.actor, onBehalfOf: this.missionId },
      commandId: `${this.missionId}/${this.thread.id}/${key}`,
      cause: { aggregate: this.ref, version: this.version },
    };
  }

  /** In base64, by hash. Each is fetched once in a turn. */
  async imagesFor(transcript: readonly TranscriptEntry[]): Promise<ReadonlyMap<string, string>> {
    for (const { hash } of imagesIn(transcript)) {
      if (this.images.has(hash)) continue;
      const png = known(await this.uses.services.blobs.get(this.missionId, hash), `the image ${hash}`);
      this.images.set(hash, Buffer.from(png).toString('base64'));
    }
    return this.images;
  }

  private async attachments(): Promise<Attachment[]> {
    const mission = await this.mission();
    const chain = spawnChainOf(mission, seatOf(mission, this.thread.id));
    const { skills, modes } = memberOf(mission, this.thread.profile.agent);
    const member = { skills, modes: { ...modes, rag: chain.every((above) => above.modes.rag) } };
    return attachmentsFor(mission, [member], {
      aggregates: this.uses.aggregates,
      blobs: this.uses.services.blobs,
    });
  }

  /** The working copy. It is replaced when the engine has moved the thread to other files. */
  async workspace(): Promise<Workspace> {
    if (this.copy && this.copy.snapshot !== this.snapshot) await this.close();
    const { snapshot } = this;
    this.copy ??= {
      snapshot,
      workspace: this.uses.workspaces.open(this.missionId, snapshot, this.thread.profile.environment, () =>
        this.attachments(),
      ),
    };
    return this.copy.workspace;
  }

  /** Stores the working copy. The tool's outcome must then carry `storedSnapshot`. */
  async store(keep?: string[]): Promise<SnapshotId> {
    const copy = known(this.copy, 'a working copy');
    copy.snapshot = await copy.workspace.snapshot(keep);
    return copy.snapshot;
  }

  get storedSnapshot(): SnapshotId | undefined {
    return this.copy && this.copy.snapshot !== this.snapshot ? this.copy.snapshot : undefined;
  }

  async close(): Promise<void> {
    const { copy } = this;
    this.copy = undefined;
    await copy?.workspace.close();
  }
}
