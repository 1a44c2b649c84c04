import {
  clearScreenDown,
  createInterface,
  cursorTo,
  moveCursor,
  type Interface,
  type Key,
} from 'node:readline';
import { PassThrough, Writable } from 'node:stream';
import { safeText } from '../text/safe-text.js';

const BRACKETED_PASTE = { on: '\x1b[?2004h', off: '\x1b[?2004l' };
const PROMPT = '> ';

interface Listener {
  /** The lines that stand above the prompt. They must be safe for a terminal. */
  footer(width: number): string[];
  /** The first key of a message. */
  onBegin(): void;
  onMessage(text: string): void;
  onLeave(how: 'interrupted' | 'ended'): void;
}

/**
 * Lines that stay, above a footer and a line of input that are redrawn in place. Readline edits that line and
 * draws nothing, since it loses its place when other text arrives.
 */
export class ChatScreen {
  private readonly editor: Interface;
  /** Says where the cursor is after some text, with wide characters and wrapping. */
  private readonly ruler: Interface;
  /** The earlier lines of a message that was pasted, or continued with a backslash. */
  private held: string[] = [];
  private pasting = false;
  private cursorRow = 0;
  private due?: NodeJS.Immediate;
  private closed = false;

  constructor(
    private readonly stream: NodeJS.WriteStream,
    private readonly listener: Listener,
  ) {
    const output = new Writable({ write: (_chunk, _encoding, done) => done() });
    Object.defineProperty(output, 'columns', { get: () => this.width });
    this.ruler = createInterface({ input: new PassThrough(), output, terminal: true });
    process.stdin.on('keypress', this.onKey);
    this.editor = createInterface({ input: process.stdin, output, terminal: true, historySize: 200 });
    this.editor.on('line', this.onLine).on('SIGINT', this.onInterrupt);
    this.editor.on('SIGCONT', this.onContinue).on('close', () => listener.onLeave('ended'));
    stream.on('resize', this.refresh).write(BRACKETED_PASTE.on);
  }

  get width(): number {
    return this.stream.columns || 80;
  }

  /** The text must be safe for a terminal. */
  print(text: string): void {
    this.erase();
    this.stream.write(`${text}\n\n`);
    this.refresh();
  }

  /** Puts a message of several lines back, unless another has been begun. A single line is in the history. */
  giveBack(text: string): boolean {
    const held = text.split('\n');
    if (this.closed || !this.empty || held.length === 1) return false;
    this.editor.write(held.pop() ?? '');
    this.held = held;
    return true;
  }

  readonly refresh = (): void => {
    if (!this.closed) this.due ??= setImmediate(() => this.draw());
  };

  close(): void {
    this.closed = true;
    clearImmediate(this.due);
    this.erase();
    process.stdin.off('keypress', this.onKey);
    this.stream.off('resize', this.refresh).write(BRACKETED_PASTE.off);
    this.editor.close();
    this.ruler.close();
  }

  private get empty(): boolean {
    return this.editor.line === '' && this.held.length === 0;
  }

  private readonly onKey = (_typed: string | undefined, { name }: Key): void => {
    if (this.empty) this.listener.onBegin();
    if (name === 'paste-start' || name === 'paste-end') this.pasting = name === 'paste-start';
    this.refresh();
  };

  private readonly onLine = (line: string): void => {
    if (this.pasting) this.held.push(line);
    else if (line.endsWith('\\')) this.held.push(line.slice(0, -1));
    else this.listener.onMessage([...this.held.splice(0), line].join('\n'));
  };

  private readonly onInterrupt = (): void => {
    if (this.empty) return this.listener.onLeave('interrupted');
    this.held = [];
    this.editor.write(null, { ctrl: true, name: 'e' });
    this.editor.write(null, { ctrl: true, name: 'u' });
  };

  /** After Ctrl-Z, the shell has written below the prompt and set the terminal its own way. */
  private readonly onContinue = (): void => {
    this.cursorRow = 0;
    this.stream.write(BRACKETED_PASTE.on);
    this.editor.resume();
    this.refresh();
  };

  private endOf(text: string): { rows: number; cols: number } {
    this.ruler.setPrompt(text);
    return this.ruler.getCursorPos();
  }

  private erase(): void {
    moveCursor(this.stream, 0, -this.cursorRow);
    cursorTo(this.stream, 0);
    clearScreenDown(this.stream);
    this.cursorRow = 0;
  }

  private draw(): void {
    this.due = undefined;
    const { stream, held, width } = this;
    const { line, cursor } = this.editor;
    // What has scrolled off the top cannot be erased, so all of this has to fit the window.
    const height = (stream.rows || 24) - 1;
    const reach = Math.max(10, Math.floor((width * height) / 8));
    const shown = (text: string) => safeText(text).replace(/\s/g, ' ');
    const before =
      PROMPT + (cursor > reach ? '…' : '') + shown(line.slice(Math.max(0, cursor - reach), cursor));
    const after = shown(line.slice(cursor, cursor + reach));
    const above = [
      ...this.listener.footer(width),
      ...(held.length > 3 ? [`  (${held.length - 3} earlier lines)`] : []),
      ...held.slice(-3).map((earlier) => `  ${shown(earlier).slice(0, width - 3)}`),
    ];
    const top = () => above.map((row) => `${row}\n`).join('');
    while (above.length > 0 && this.endOf(top() + before + after).rows >= height) above.shift();

    const [at, end] = [this.endOf(top() + before), this.endOf(top() + before + after)];
    stream.cork();
    this.erase();
    // A terminal wraps only once something follows a full row.
    stream.write(top() + before + after + (end.cols === 0 ? ' ' : ''));
    moveCursor(stream, 0, at.rows - end.rows);
    cursorTo(stream, at.cols);
    stream.uncork();
    this.cursorRow = at.rows;
  }
}
