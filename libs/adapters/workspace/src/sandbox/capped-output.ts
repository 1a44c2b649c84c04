/** Stays under the cap on a tool's result. */
const USUAL_BYTES = 24_000;
const MOST_BYTES = 4 * 1024 * 1024;

/** Keeps the start and the end of any amount of output. Failures are mostly reported last. */
export class CappedOutput {
  private readonly head: Buffer;
  /** A ring, so that a flood costs no more than copying it once. */
  private readonly tail: Buffer;
  private total = 0;

  constructor(maxBytes = USUAL_BYTES) {
    const bytes = Math.min(Math.max(Math.floor(maxBytes), 3), MOST_BYTES);
    this.head = Buffer.alloc(Math.floor(bytes / 3));
    this.tail = Buffer.alloc(bytes - this.head.length);
  }

  add(chunk: Buffer): void {
    for (let done = 0; done < chunk.length;) {
      const past = this.total - this.head.length;
      const copied =
        past < 0
          ? chunk.copy(this.head, this.total, done)
          : chunk.copy(this.tail, past % this.tail.length, done);
      done += copied;
      this.total += copied;
    }
  }

  toString(): string {
    const cut = this.total - this.head.length - this.tail.length;
    if (cut <= 0) return Buffer.concat([this.head, this.tail], this.total).toString();
    const oldest = cut % this.tail.length;
    const tail = Buffer.concat([this.tail.subarray(oldest), this.tail.subarray(0, oldest)]);
    const note = `[${cut} bytes of output are cut here. To see them, send the output to a file in $TMPDIR and use grep or sed on it.]`;
    return `${this.head.toString()}\n${note}\n${tail.toString()}`;
  }
}
