import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { found, MusterlogError, RefusalError } from './errors.js';
import type { Erasure, MissionEvent, ParkedCommit, PastMission, Replay } from './generated/objects.js';
import type { CallOptions, CommandOptions, Receipt } from './options.js';
import type { Transport } from './transport.js';

const LOOK_MS = 250;

export interface ReplayOptions extends CommandOptions {
  onProgress?: (replay: Replay) => void;
}

/** The log itself: a mission's past, replays into the read models, what is parked, and erasing. */
export class Replays {
  constructor(private readonly transport: Transport) {}

  /** The mission just after the commit at a position, which is its latest by default. */
  async stateAt(id: string, position?: number, options?: CallOptions): Promise<PastMission> {
    position ??= found(
      (await this.transport.query('lastPosition', { id }, options)).mission,
      'mission',
      id,
    ).position;
    const { mission } = await this.transport.query('stateAt', { id, position }, options);
    return found(mission, 'mission', id).stateAt;
  }

  /** The events at a position, then those of the commit that prompted it, and so on back. */
  async causes(id: string, position: number, options?: CallOptions): Promise<MissionEvent[]> {
    const { mission } = await this.transport.query('causes', { id, position }, options);
    return found(mission, 'mission', id).causes;
  }

  /** Resolves once it has switched or failed. It goes on if the caller leaves. */
  rebuild(options: ReplayOptions = {}): Promise<Replay> {
    return this.run('rebuildReadModels', options);
  }

  /** Resolves once it has found them equal or different, or has failed. */
  check(options: ReplayOptions = {}): Promise<Replay> {
    return this.run('checkReadModels', options);
  }

  /** The latest ten, newest first. */
  async list(options?: CallOptions): Promise<Replay[]> {
    return (await this.transport.query('replays', {}, options)).replays;
  }

  async parked(options?: CallOptions): Promise<ParkedCommit[]> {
    return (await this.transport.query('parkedCommits', {}, options)).parkedCommits;
  }

  /** Gives those that are still parked. */
  async retryParked(options?: CallOptions): Promise<ParkedCommit[]> {
    return (await this.transport.query('retryParkedCommits', {}, options)).retryParkedCommits;
  }

  /** For good. It must have ended, or be parked. */
  erase(mission: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('eraseMission', { ...options, mission });
  }

  /** Null unless the mission has been erased. */
  async erasure(mission: string, options?: CallOptions): Promise<Erasure | null> {
    return (await this.transport.query('erasure', { mission }, options)).erasure;
  }

  private async run(
    name: 'rebuildReadModels' | 'checkReadModels',
    { idempotencyKey: key = randomUUID(), onProgress, signal }: ReplayOptions,
  ): Promise<Replay> {
    const { started } = await this.transport.query(name, { key }, { signal });
    if (started.refusal) throw new RefusalError(started.refusal.code, started.refusal.message);
    let replay = started.replay ?? undefined;
    while (replay?.state === 'running') {
      onProgress?.(replay);
      await delay(LOOK_MS, undefined, { signal });
      replay = (await this.list({ signal })).find(({ id }) => id === started.replay?.id);
    }
    if (replay) return replay;
    throw new MusterlogError(
      'UNAVAILABLE',
      'MongoDB lost its data during the replay. The read models are being projected afresh.',
    );
  }
}
