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
  seatOf,
  spawnChainOf,
  type Masker,
  type Mission,
  type MissionCommand,
  type MissionEvent,
  type NextMove,
  type Recall,
  type SnapshotId,
  type Thread,
  type ToolOutcome,
  type TranscriptEntry,
  NOTHING,
  type Quote,
} from '#domain';
import type { Services } from '../services.js';
import type { ProviderGate } from './provider-gate.js';
import { TurnWriter } from './turn-writer.js';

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

/** One runner's hold on one turn: its writes, its working copy, and its ways to the rest of the mission. */
export class ClaimedTurn extends TurnWriter {
  /** Results that ride along with the next commit. Only those of tools that are safe to repeat wait here. */
  readonly outcomes: ToolOutcome[] = [];
  /** Rides along likewise. */
  recall?: Recall;
  /** The version of the lessons that this runner last looked through. */
  lessonsSeen?: number;
  private readonly images = new Map<string, string>();
  private copy?: { workspace: Workspace; snapshot: SnapshotId };

  constructor(
    missionId: string,
    thread: Thread,
    version: number,
    readonly uses: RunnerDependencies,
  ) {
    super(missionId, thread, version, uses.aggregates.threads);
  }

  /** The files as the finished tools have left them, committed or not. */
  get snapshot(): SnapshotId {
    return (
      this.outcomes.findLast((outcome) => outcome.snapshot !== undefined)?.snapshot ?? this.thread.snapshot
    );
  }

  /** Commits the waiting results, with what comes next. */
  proceed(next?: NextMove): Promise<void> {
    return this.commit({
      type: 'proceed',
      outcomes: this.outcomes.splice(0),
      recall: this.takeRecall(),
      next,
    });
  }

  takeRecall(): Recall | undefined {
    const { recall } = this;
    this.recall = undefined;
    return recall;
  }

  /** It needs no confirmed claim: a loan is the turn's, whoever runs it, and only ever grows. */
  borrow(quote: Quote): Promise<Executed<Mission, MissionEvent>> {
    const { turnNumber: turn, readThrough: seen } = this.thread;
    return this.toMission({ type: 'borrow', turn, used: this.thread.turn?.spent ?? NOTHING, quote, seen });
  }

  /** As it is now, or with `atLeast`, at that version or a later one. */
  async mission(atLeast?: number): Promise<Mission> {
    return known(
      await this.uses.aggregates.missions.load(missionRef(this.missionId), atLeast),
      `mission ${this.missionId}`,
    );
  }

  async send(command: MissionCommand, key?: string): Promise<Executed<Mission, MissionEvent>> {
    await this.confirm();
    return this.toMission(command, key === undefined ? undefined : `${this.thread.id}/${key}`);
  }

  private toMission(command: MissionCommand, commandId?: string): Promise<Executed<Mission, MissionEvent>> {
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
