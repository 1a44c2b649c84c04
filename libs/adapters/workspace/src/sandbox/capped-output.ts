/** Together they stay under the cap on a tool's result. Failures are mostly reported last. */
const HEAD_BYTES = 8_000;
const TAIL_BYTES = 16_000;

/** Keeps the start and the end of any amount of output. */
export class CappedOutput {
  private head = Buffer.alloc(0);
  private tail = Buffer.alloc(0);
  private total = 0;

  add(chunk: Buffer): void {
    const room = HEAD_BYTES - this.head.length;
    if (room > 0) this.head = Buffer.concat([this.head, chunk.subarray(0, room)]);
    this.tail = Buffer.concat([this.tail, chunk.subarray(room).subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
    this.total += chunk.length;
  }

  toString(): string {
    const cut = this.total - this.head.length - this.tail.length;
    if (cut === 0) return Buffer.concat([this.head, this.tail]).toString();
    const note = `[${cut} bytes of output are cut here. To see them, send the output to a file in $TMPDIR and use grep or sed on it.]`;
    return `${this.head.toString()}\n${note}\n${this.tail.toString()}`;
  }
}
