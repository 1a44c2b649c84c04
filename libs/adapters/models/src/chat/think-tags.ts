import type { ModelDelta } from '#core';

const OPEN = '<think>';
const CLOSE = '</think>';

/** Only a tag that opens the reply counts, so that a model can still write about the tag. */
export function splitThinking(content: string): { text: string; thinking: string } {
  const opened = content.trimStart().startsWith(OPEN);
  // Some chat templates write the opening tag themselves, and the model closes it on a line of its own.
  const close = opened ? content.indexOf(CLOSE) : content.search(/^<\/think>$/m);
  if (!opened && (close < 0 || content.slice(0, close).includes(OPEN)))
    return { text: content, thinking: '' };
  const end = close < 0 ? content.length : close;
  return {
    text: content.slice(end + CLOSE.length).trimStart(),
    thinking: content.slice(opened ? content.indexOf(OPEN) + OPEN.length : 0, end).trim(),
  };
}

/** Sorts streamed content into text and thinking, holding back what may be part of a tag. */
export class ThinkTagFilter {
  #state: 'start' | ModelDelta['kind'] = 'start';
  #held = '';

  constructor(private readonly emit: (delta: ModelDelta) => void) {}

  write(fragment: string): void {
    this.#held += fragment;
    if (this.#state === 'start') {
      const start = this.#held.trimStart();
      if (start.length < OPEN.length && OPEN.startsWith(start)) return;
      this.#state = start.startsWith(OPEN) ? 'thinking' : 'text';
      if (this.#state === 'thinking') this.#held = start.slice(OPEN.length);
    }
    if (this.#state === 'thinking') {
      const close = this.#held.indexOf(CLOSE);
      if (close < 0) {
        const tag = this.#held.lastIndexOf('<');
        this.#release(tag >= 0 && CLOSE.startsWith(this.#held.slice(tag)) ? tag : Infinity);
        return;
      }
      this.#release(close);
      this.#held = this.#held.slice(CLOSE.length);
      this.#state = 'text';
    }
    this.flush();
  }

  flush(): void {
    this.#release(Infinity);
  }

  #release(length: number): void {
    this.emit({ kind: this.#state === 'thinking' ? 'thinking' : 'text', text: this.#held.slice(0, length) });
    this.#held = this.#held.slice(length);
  }
}
