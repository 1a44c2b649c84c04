import { found } from './errors.js';
import type { Note, NoteSummary } from './generated/objects.js';
import { pagesOf } from './mission-pages.js';
import type { CallOptions, CommandOptions, Receipt } from './options.js';
import type { Transport } from './transport.js';

/** `basedOn` is the version that was read. Without it, or if the note has changed since, no text is replaced or erased. */
type Change = { basedOn?: number } & CommandOptions;

/** Each mission's shared notes. */
export class Whiteboard {
  constructor(private readonly transport: Transport) {}

  list(id: string, options?: CallOptions): AsyncIterable<NoteSummary> {
    return pagesOf(id, (after) => this.transport.query('whiteboard', { id, after }, options));
  }

  async get(id: string, name: string, options?: CallOptions): Promise<Note> {
    const { mission } = await this.transport.query('note', { id, name }, options);
    return found(found(mission, 'mission', id).note, 'note', name);
  }

  /** `append` adds to the note, and needs no `basedOn`. */
  write(
    mission: string,
    name: string,
    options: { text: string; summary?: string; append?: boolean } & Change,
  ): Promise<Receipt> {
    return this.transport.command('writeNote', { ...options, mission, name });
  }

  erase(mission: string, name: string, options?: Change): Promise<Receipt> {
    return this.transport.command('eraseNote', { ...options, mission, name });
  }
}
