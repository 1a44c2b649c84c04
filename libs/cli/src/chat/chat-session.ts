import { readFile } from 'node:fs/promises';
import type { AttachmentInput, CommandOptions, Conversations } from '#client';
import { UsageError } from '../failures.js';
import { checkDocuments, documentName, fileFault } from '../input/files.js';
import { count, lines } from '../text/layout.js';
import { describeEntry, type Reader } from './describe-entry.js';
import { Transcript } from './transcript.js';
import { answerTo, TERMINAL_HELP, type Speech, type Wish } from './typed-line.js';

/** What a person can do in one conversation, whatever they type it on. */
export class ChatSession {
  /** Uploaded, and waiting for the next message. */
  attached: AttachmentInput[] = [];

  constructor(
    readonly conversations: Conversations,
    readonly transcript: Transcript,
    readonly reader: Reader,
    readonly signal: AbortSignal,
  ) {}

  async attach(file: string): Promise<void> {
    await checkDocuments([file]);
    const [name, content] = [documentName(file), await readFile(file).catch(fileFault(file))];
    const uploaded = await this.conversations.upload(this.transcript.id, name, content, {
      signal: this.signal,
    });
    this.attached = [...this.attached.filter((other) => other.name !== name), uploaded];
  }

  async say({ text, replyTo, choice }: Speech, { idempotencyKey }: CommandOptions = {}): Promise<void> {
    const { conversations, transcript, signal, attached: files } = this;
    if (replyTo !== undefined && choice !== undefined) {
      await conversations.choose(transcript.id, replyTo, choice, { idempotencyKey, signal });
      return;
    }
    await conversations.say(transcript.id, text, { replyTo, files, idempotencyKey, signal });
    this.attached = [];
  }

  answer(entry: number, text: string): Speech {
    return answerTo(this.transcript.entry(entry) ?? { number: entry, choices: [] }, text);
  }

  /** Gives what there is to tell beyond the conversation's own entries. */
  async fulfil(wish: Exclude<Wish, { type: 'quit' }>): Promise<string | undefined> {
    switch (wish.type) {
      case 'say':
        await this.say(wish);
        return undefined;
      case 'reply':
        await this.say(this.answer(wish.entry, wish.text));
        return undefined;
      case 'attach':
        await this.attach(wish.file);
        return undefined;
      case 'detach':
        this.attached = [];
        return undefined;
      case 'help':
        await this.say({ text: '/help' });
        return TERMINAL_HELP;
      case 'save':
        return this.save(wish.entry, wish.folder);
      case 'history': {
        const { entries } = await Transcript.load(this.conversations, this.transcript.id, wish.count);
        return lines(...entries.slice(-wish.count).map((entry) => describeEntry(entry, this.reader)));
      }
    }
  }

  private async save(number: number | undefined, folder: string | undefined): Promise<string> {
    const { conversations, transcript, signal } = this;
    const candidates =
      number === undefined
        ? transcript.entries
        : await conversations.entries(transcript.id, { last: 1, before: number + 1, signal });
    const result = candidates.findLast(
      (entry) => entry.output?.paths.length && entry.number === (number ?? entry.number),
    );
    if (!result?.mission)
      throw new UsageError(
        number === undefined ? 'No recent result has files.' : `Entry ${number} has no files.`,
      );
    const target = folder ?? result.mission;
    const saved = await conversations.saveFiles(result, target, { signal });
    return lines(
      `Saved ${count(saved.length, 'file')} in ${target}`,
      Boolean(result.output?.more) &&
        `There are more. For all: musterlog download ${result.mission} --out FOLDER`,
    );
  }
}
