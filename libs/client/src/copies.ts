import type { Readable } from 'node:stream';
import { found } from './errors.js';
import type { Origin } from './generated/objects.js';
import type { CallOptions, CommandOptions, Receipt } from './options.js';
import { route, type Transport } from './transport.js';

export type { Origin };

export interface ForkOptions {
  /** The last of the mission's commits to take, counted from 1. */
  position: number;
  model?: string;
  /** The members who get `model`. All by default. */
  agents?: string[];
  /** A message to the Leader. */
  instruction?: string;
  /** These cap what the fork itself spends. The original's caps by default. */
  budgetUsd?: number;
  budgetTokens?: number;
  /** It goes on at once. Otherwise it starts paused. */
  resume?: boolean;
}

export interface Imported {
  id: string;
  /** False where the stack held all of it already. */
  imported: boolean;
  signer: string;
}

/** Forks, exports and backups. */
export class Copies {
  constructor(private readonly transport: Transport) {}

  /** The receipt's `id` is the new mission's. */
  fork(mission: string, options: ForkOptions & CommandOptions): Promise<Receipt> {
    return this.transport.command('forkMission', { ...options, mission });
  }

  /** Null for a mission that began in this stack. */
  async origin(id: string, options?: CallOptions): Promise<Origin | null> {
    return found((await this.transport.query('origin', { id }, options)).mission, 'mission', id).origin;
  }

  /** The public key that signs this stack's exports. */
  async signer(options?: CallOptions): Promise<string | null> {
    return (await this.transport.query('signer', {}, options)).signer;
  }

  export(id: string, options?: CallOptions): Promise<Readable> {
    return this.stream(route(['missions', id, 'export']), options);
  }

  /**
   * Loads an export. With `signers`, one of those keys must have signed it.
   * @param open Gives the file from its first byte, once for each try.
   */
  import(
    open: () => AsyncIterable<Uint8Array>,
    { signers = [], signal }: { signers?: string[] } & CallOptions = {},
  ): Promise<Imported> {
    const { transport } = this;
    const path = route(['imports'], { signer: signers.length > 0 ? signers.join(',') : undefined });
    return transport.retrying(
      async () =>
        transport.read<Imported>(await transport.send(path, { method: 'PUT', body: open(), signal })),
      signal,
    );
  }

  backup(options?: CallOptions): Promise<Readable> {
    return this.stream('/backup', options);
  }

  private stream(path: string, { signal }: CallOptions = {}): Promise<Readable> {
    return this.transport.retrying(() => this.transport.send(path, { signal }), signal);
  }
}
