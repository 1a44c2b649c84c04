import { styleText } from 'node:util';
import type { ConversationEntry } from '#client';
import { explain, Interrupted } from '../failures.js';
import { dropTypeAhead } from '../follow/type-ahead.js';
import { hanging, lines, oneLine } from '../text/layout.js';
import { safeText } from '../text/safe-text.js';
import { ChatScreen } from './chat-screen.js';
import type { ChatSession } from './chat-session.js';
import { describeChange, describeChoices, describeEntry } from './describe-entry.js';
import { wishIn, type Asked } from './typed-line.js';

type Style = Parameters<typeof styleText>[0];

const RECALLED = 12;
const MISSIONS_SHOWN = 4;
const TONES: Partial<Record<ConversationEntry['kind'], Style>> = {
  said: 'bold',
  reply: 'cyan',
  stuck: 'red',
  decision: 'yellow',
  result: 'green',
};

/** A conversation in which reports arrive while the person types. */
export class TerminalChat {
  private screen?: ChatScreen;
  /** The decision that was on show when the message was begun. One that came later is not what it answers. */
  private asked?: Asked;
  /** The decision for which "Revise" or "Type an answer" was picked, so that even a number is meant as words. */
  private inWords?: number;
  private queue = Promise.resolve();
  private sending = 0;
  private offline = false;

  constructor(
    private readonly session: ChatSession,
    private readonly leave: (why?: Error) => void,
  ) {}

  loseConnection(): void {
    this.offline = true;
    this.screen?.refresh();
  }

  /** Ends only by throwing the reason of the session's signal, or a failure. */
  async run(greeting: string): Promise<void> {
    const { conversations, transcript, reader, signal } = this.session;
    await dropTypeAhead();
    const screen = new ChatScreen(process.stdout, {
      footer: (width) => this.footer(width),
      onBegin: () => (this.asked = this.current()),
      onMessage: (text) => this.enqueue(text),
      onLeave: (how) =>
        how === 'interrupted' ? this.leave(new Interrupted()) : void this.queue.then(() => this.leave()),
    });
    this.screen = screen;
    try {
      reader.width = screen.width;
      this.print(greeting, 'dim');
      const told = transcript.entries.filter(({ kind }) => kind !== 'progress');
      for (const entry of told.filter(
        ({ choices }, index) => choices.length > 0 || index >= told.length - RECALLED,
      ))
        this.print(describeEntry(entry, reader), TONES[entry.kind] ?? 'dim');
      for await (const update of conversations.watch(transcript.id, { after: transcript.version, signal })) {
        this.offline = false;
        reader.width = screen.width;
        for (const change of transcript.take(update)) {
          const { kind, output } = change.entry;
          const text = describeChange(change, reader);
          if (text)
            this.print(
              lines(text, Boolean(output?.paths.length) && '  /save [FOLDER] keeps them.'),
              TONES[kind] ?? 'dim',
            );
        }
        screen.refresh();
      }
    } finally {
      screen.close();
    }
  }

  /** The oldest, so that a new one never takes the place of what a person is reading. */
  private current(): Asked | undefined {
    const { open } = this.session.transcript;
    const worded = open.find(({ number }) => number === this.inWords);
    return worded ? { number: worded.number, choices: [] } : open[0];
  }

  private print(text: string, tone: Style): void {
    const [first = '', ...rest] = safeText(text).split('\n');
    this.screen?.print(lines(styleText(tone, first), ...rest));
  }

  private enqueue(line: string): void {
    const { asked, session } = this;
    this.sending += 1;
    this.queue = this.queue
      .then(async () => {
        if (line.trim() === '' && session.attached.length === 0) return;
        const wish = wishIn(line, asked);
        if (wish.type === 'quit') return this.leave();
        if (wish.type === 'say') this.inWords = wish.choice === 'revise' ? wish.replyTo : undefined;
        const told = await session.fulfil(wish);
        this.offline = false;
        if (told) this.print(told, 'none');
      })
      .catch((error: unknown) => {
        if (this.screen?.giveBack(line)) this.asked = asked;
        this.print(
          session.signal.aborted ? hanging('This may not have been sent: ', line) : explain(error).message,
          'red',
        );
      })
      .finally(() => {
        this.sending -= 1;
        this.screen?.refresh();
      });
  }

  private footer(width: number): string[] {
    const { transcript, attached } = this.session;
    const row = (tone: Style, text: string) => styleText(tone, oneLine(text, width - 1));
    const { underWay, open, busy } = transcript;
    const progress = underWay
      .slice(-MISSIONS_SHOWN)
      .flatMap(({ text }) => (underWay.length === 1 ? text.split('\n') : text));
    const asked = this.current();
    const choices = asked && describeChoices(asked).join(' · ');
    const state = this.offline
      ? 'The gateway does not answer. Trying again…'
      : this.sending > 0
        ? 'Sending…'
        : busy && 'The lead is thinking…';
    return [
      ...progress.map((text) => row('dim', text)),
      underWay.length > MISSIONS_SHOWN && row('dim', `And ${underWay.length - MISSIONS_SHOWN} more: /status`),
      asked && row('yellow', `[${asked.number}] ${transcript.entry(asked.number)?.text ?? ''}`),
      asked && row('yellow', choices ? `Choose: ${choices}` : 'Write your reply.'),
      choices &&
        row(
          'dim',
          `Or type a reply to it. /say TEXT goes to the lead.${open.length > 1 ? ` ${open.length - 1} more will follow.` : ''}`,
        ),
      attached.length > 0 && row('cyan', `Attached: ${attached.map(({ name }) => name).join(', ')}`),
      state && row(this.offline ? 'red' : 'dim', state),
    ].filter((text): text is string => Boolean(text));
  }
}
