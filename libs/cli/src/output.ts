import { fstatSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { isatty } from 'node:tty';
import { EXIT, type Failure } from './failures.js';
import { safeJson, safeText } from './text/safe-text.js';

function endForFullDisk({ code }: NodeJS.ErrnoException): void {
  if (code !== 'ENOSPC' && code !== 'EDQUOT') return;
  process.stderr.write('musterlog: The output is incomplete, because its disk is full.\n');
  process.exit(EXIT.failed);
}

/** Into a file, Node's stdout takes a write that only partly fits for a success. */
function print(content: string | Buffer): void {
  if (!fstatSync(1).isFile()) return void process.stdout.write(content);
  try {
    writeFileSync(1, content);
  } catch (error) {
    endForFullDisk(error as NodeJS.ErrnoException);
    throw error;
  }
}

/** All that a command prints passes through here, and is made safe for a terminal on the way. */
export class Output {
  exitCode: number = EXIT.ok;

  constructor(private readonly wantsJson: () => boolean) {
    // A reader that leaves, as `head` does, ends the command as it would any other. A temporary stack follows.
    for (const stream of [process.stdout, process.stderr]) {
      stream.on('error', (error: NodeJS.ErrnoException) => {
        if (error.code === 'EPIPE') process.exit(128 + constants.signals.SIGPIPE);
        endForFullDisk(error);
        if (error.code !== 'EIO') throw error; // The terminal has closed, and its SIGHUP is on the way.
      });
    }
  }

  get json(): boolean {
    return this.wantsJson();
  }

  /** Whether there is a person to draw for and to ask. */
  get interactive(): boolean {
    return [0, 1, 2].every((descriptor) => isatty(descriptor)) && process.env.TERM !== 'dumb';
  }

  /** Where a mission's progress goes. */
  get progress(): NodeJS.WriteStream {
    return this.json ? process.stderr : process.stdout;
  }

  /** One line of JSON, or else the text. */
  result(value: unknown, text: string): void {
    if (this.json) print(`${safeJson(value)}\n`);
    else if (text !== '') print(`${safeText(text)}\n`);
  }

  /** The same for a result that is useless unless exact. Only a pipe or a file gets it so. */
  bytes(value: unknown, content: Buffer): void {
    if (this.json || isatty(1)) this.result(value, content.toString().replace(/\n$/, ''));
    else print(content);
  }

  note(text: string): void {
    process.stderr.write(`${safeText(text)}\n`);
  }

  fail({ exitCode, ...error }: Failure): number {
    if (error.code !== 'interrupted') this.note(`musterlog: ${error.message}`);
    this.result({ error }, '');
    return exitCode;
  }
}
