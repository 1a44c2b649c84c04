import type { ThreadDelta } from '#core';
import type { Delta } from '../schema/activity.js';

const MAX = { pieces: 1000, characters: 256 * 1024 };

/** Holds the pieces that a subscriber has not taken yet. When it is full, it drops them and says so. */
export class DeltaBuffer {
  private pieces: Delta[] = [];
  private characters = 0;
  private gap = false;

  add(delta: ThreadDelta): void {
    if (this.pieces.length >= MAX.pieces || this.characters >= MAX.characters) {
      this.pieces = [];
      this.characters = 0;
      this.gap = true;
    }
    const last = this.pieces.at(-1);
    if (last?.thread === delta.thread && last.kind === delta.kind) last.text += delta.text;
    else this.pieces.push({ ...delta, gap: this.gap });
    this.characters += delta.text.length;
    this.gap = false;
  }

  drain(): Delta[] {
    this.characters = 0;
    return this.pieces.splice(0);
  }
}
