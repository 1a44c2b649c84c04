import type { Conversation, ConversationEntry, ConversationUpdate, Conversations } from '#client';

const PAGE = 200;
const ENDED = /^Mission \d+ (is (delivered|answered|stopped)|has failed)\b/;

/** A conversation's latest entries, among them every one that waits for a choice. */
export class Transcript {
  private readonly byNumber = new Map<number, ConversationEntry>();
  readonly id: string;
  version: number;
  busy: boolean;

  private constructor(readonly opening: Conversation) {
    ({ id: this.id, version: this.version, busy: this.busy } = opening);
  }

  static async load(conversations: Conversations, id: string, least = PAGE): Promise<Transcript> {
    const transcript = new Transcript(await conversations.get(id));
    const { byNumber, opening } = transcript;
    let before: number | undefined;
    do {
      const page = await conversations.entries(id, { last: PAGE, before });
      for (const entry of page) byNumber.set(entry.number, entry);
      before = page[0]?.number ?? 1;
    } while (before > 1 && (byNumber.size < least || transcript.open.length < opening.openChoices));
    return transcript;
  }

  get entries(): ConversationEntry[] {
    return [...this.byNumber.values()].sort((a, b) => a.number - b.number);
  }

  /** Those that wait for a choice, oldest first. */
  get open(): ConversationEntry[] {
    return this.entries.filter(({ choices }) => choices.length > 0);
  }

  /** The progress of each mission that has not ended. */
  get underWay(): ConversationEntry[] {
    return this.entries.filter(({ kind, text }) => kind === 'progress' && !ENDED.test(text));
  }

  entry(number: number): ConversationEntry | undefined {
    return this.byNumber.get(number);
  }

  /** Gives the entries that differ from what it had, each with what it had. */
  take({ version, busy, entries }: ConversationUpdate): Change[] {
    Object.assign(this, { version, busy });
    return entries.flatMap((entry) => {
      const before = this.byNumber.get(entry.number);
      if (before && before.revision >= entry.revision) return [];
      this.byNumber.set(entry.number, entry);
      return { entry, before };
    });
  }
}

export interface Change {
  entry: ConversationEntry;
  before?: ConversationEntry;
}
