import { appendFileSync, renameSync, statSync } from 'node:fs';

const MAX_BYTES = 5 * 2 ** 20;
const TAIL_CHARACTERS = 16_384;

/** A log of bounded size: a full file replaces `<file>.1`, and a new one begins. */
export class LogFile {
  private size: number;
  private recent = '';

  constructor(readonly file: string) {
    this.size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  }

  write(text: string): void {
    this.recent = (this.recent + text).slice(-TAIL_CHARACTERS);
    const bytes = Buffer.byteLength(text);
    try {
      if (this.size + bytes > MAX_BYTES) {
        this.size = 0;
        renameSync(this.file, `${this.file}.1`);
      }
      appendFileSync(this.file, text, { mode: 0o600 });
      this.size += bytes;
    } catch {
      // A full disk or a deleted log must not bring the stack down.
    }
  }

  /** The last lines written through this object, so never those of an earlier stack. */
  tail(): string {
    return this.recent.trimEnd().split('\n').slice(-20).join('\n');
  }
}
