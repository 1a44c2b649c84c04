import { randomUUID } from 'node:crypto';
import { packFolder } from './folder-archive.js';
import type { MissionInput, OverrideVerdict, SettingsInput } from './generated/inputs.js';
import { MissionReads } from './mission-reads.js';
import type { CallOptions, CommandOptions, Receipt } from './options.js';

type With<Arguments> = Arguments & CommandOptions;

/**
 * A command resolves once it is durable, and throws a `RefusalError` if it is turned down. An address is `leader`,
 * or the id of a member, a task or a thread. A `request` may be left out while only one is open.
 */
export class Missions extends MissionReads {
  /** `dir` is a local folder whose files the mission starts from. It is only read. */
  async start(input: MissionInput, options: With<{ dir?: string }> = {}): Promise<Receipt> {
    const { dir, signal, idempotencyKey = randomUUID() } = options;
    const snapshot =
      dir === undefined
        ? input.snapshot
        : await this.upload(() => packFolder(dir), { idempotencyKey, signal });
    return this.transport.command('startMission', { input: { ...input, snapshot }, idempotencyKey, signal });
  }

  /**
   * Stores a tar archive, and gives the `snapshot` for a `start` with the same key.
   * @param open Gives the archive from its first byte, once for each try.
   */
  upload(
    open: () => Promise<AsyncIterable<Uint8Array>>,
    { idempotencyKey, signal }: { idempotencyKey: string } & CallOptions,
  ): Promise<string> {
    const { transport } = this;
    const path = `/workspaces/${encodeURIComponent(idempotencyKey)}`;
    return transport.retrying(async () => {
      const archive = await open();
      let unreadable: { error: unknown } | undefined;
      async function* body() {
        try {
          yield* archive;
        } catch (error) {
          unreadable = { error };
          throw error;
        }
      }
      const response = await transport
        .send(path, { method: 'PUT', body: body(), signal })
        .catch((error: unknown) => {
          // A file that cannot be read is not the gateway's absence.
          throw unreadable ? unreadable.error : error;
        });
      return (await transport.read<{ snapshot: string }>(response)).snapshot;
    }, signal);
  }

  /** Writes to the Leader, to another address, or to `all`. `interrupt` also ends the recipient's turn. */
  prompt(
    mission: string,
    options: With<{ text: string; to?: string; interrupt?: boolean }>,
  ): Promise<Receipt> {
    return this.transport.command('prompt', { ...options, mission });
  }

  /** Starts a helper or, with `consult`, an agent that only reads and gives one answer. */
  spawn(
    mission: string,
    options: With<{ brief: string; agent?: string; consult?: boolean }>,
  ): Promise<Receipt> {
    return this.transport.command('spawn', { ...options, mission });
  }

  /** Ends the current turn of the thread at an address. */
  abort(mission: string, options: With<{ target: string }>): Promise<Receipt> {
    return this.transport.command('abort', { ...options, mission });
  }

  /** Ends the thread at an address, and all that it spawned. */
  kill(mission: string, options: With<{ target: string; reason?: string }>): Promise<Receipt> {
    return this.transport.command('kill', { ...options, mission });
  }

  pause(mission: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('pause', { ...options, mission });
  }

  /** Ends a pause or a sleep, and tries again whatever waits for an outside cure. */
  resume(mission: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('resume', { ...options, mission });
  }

  stop(mission: string, options?: With<{ reason?: string }>): Promise<Receipt> {
    return this.transport.command('stop', { ...options, mission });
  }

  approve(mission: string, options?: With<{ request?: string }>): Promise<Receipt> {
    return this.transport.command('approve', { ...options, mission });
  }

  /** A plan with a comment goes back to the Leader. A first plan without one stops the mission. */
  reject(mission: string, options?: With<{ request?: string; comment?: string }>): Promise<Receipt> {
    return this.transport.command('reject', { ...options, mission });
  }

  answer(mission: string, options: With<{ text: string; request?: string }>): Promise<Receipt> {
    return this.transport.command('answer', { ...options, mission });
  }

  /** Sets the verdict on a task, or else on the deliverable, in place of its Verifiers. */
  override(
    mission: string,
    options: With<{ verdict: OverrideVerdict; note: string; task?: string }>,
  ): Promise<Receipt> {
    return this.transport.command('override', { ...options, mission });
  }

  /** The mission must be paused. */
  changeLead(mission: string, options: With<{ agent: string }>): Promise<Receipt> {
    return this.transport.command('changeLead', { ...options, mission });
  }

  /** Adds a stored agent to the mission's team, or swaps it in. Tasks that have begun keep their members. */
  join(
    mission: string,
    options: With<{ agent: string; role?: 'worker' | 'verifier'; replaces?: string }>,
  ): Promise<Receipt> {
    return this.transport.command('joinMission', { ...options, mission });
  }

  changeSettings(mission: string, options: With<{ settings: SettingsInput }>): Promise<Receipt> {
    return this.transport.command('changeSettings', { ...options, mission });
  }

  /** Tells the Leader of an outside event, and wakes a sleeping mission. */
  signal(mission: string, options: With<{ name: string; data?: string }>): Promise<Receipt> {
    return this.transport.command('signal', { ...options, mission });
  }
}
