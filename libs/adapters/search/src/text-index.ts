import { setImmediate as breathe } from 'node:timers/promises';
import { searchableText, type StoredPassages } from '#core';
import { termsOf, FUNCTION_WORDS } from '#domain';
import { Best, type Hit } from './best.js';

/** BM25's usual constants. */
const K1 = 1.2;
const B = 0.75;
const MOST_TERMS = 64;
/** Passages that are indexed before other work in the process gets a turn. */
const STRETCH = 200;

function doubled(array: Uint32Array): Uint32Array<ArrayBuffer> {
  const larger = new Uint32Array(array.length * 2);
  larger.set(array);
  return larger;
}

/** One file's inverted index, in flat arrays. It never changes, so files are added and removed by themselves. */
export class TextIndex {
  private constructor(
    private readonly ids: Map<string, number>,
    /** For each term, where its postings begin. */
    private readonly starts: Uint32Array,
    /** A passage's index, shifted above eight bits that hold how often it has the term. */
    private readonly postings: Uint32Array,
    readonly lengths: Uint32Array,
    readonly totalLength: number,
  ) {}

  static async of(passages: StoredPassages): Promise<TextIndex> {
    const ids = new Map<string, number>();
    const lengths = new Uint32Array(passages.count);
    // Pairs of a term's id and a posting, in the order of the passages.
    let pairs = new Uint32Array(1024);
    let used = 0;
    for (let index = 0; index < passages.count; index += 1) {
      if (index % STRETCH === STRETCH - 1) await breathe();
      const terms = termsOf(searchableText(passages.at(index)), true);
      lengths[index] = terms.length;
      const counts = new Map<string, number>();
      for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
      for (const [term, count] of counts) {
        const id = ids.get(term) ?? ids.size;
        if (id === ids.size) ids.set(term, id);
        if (used === pairs.length) pairs = doubled(pairs);
        pairs[used++] = id;
        pairs[used++] = index * 256 + Math.min(count, 255);
      }
    }

    const starts = new Uint32Array(ids.size + 1);
    for (let at = 0; at < used; at += 2) {
      const next = (pairs[at] ?? 0) + 1;
      starts[next] = (starts[next] ?? 0) + 1;
    }
    for (let id = 1; id <= ids.size; id += 1) starts[id] = (starts[id] ?? 0) + (starts[id - 1] ?? 0);
    const free = starts.slice();
    const postings = new Uint32Array(used / 2);
    for (let at = 0; at < used; at += 2) {
      const id = pairs[at] ?? 0;
      postings[free[id] ?? 0] = pairs[at + 1] ?? 0;
      free[id] = (free[id] ?? 0) + 1;
    }
    return new TextIndex(
      ids,
      starts,
      postings,
      lengths,
      lengths.reduce((sum, length) => sum + length, 0),
    );
  }

  /** Roughly, with the map of terms. */
  get bytes(): number {
    return this.postings.byteLength + this.lengths.byteLength + this.ids.size * 70;
  }

  postingsOf(term: string): Uint32Array {
    const id = this.ids.get(term);
    return id === undefined
      ? new Uint32Array()
      : this.postings.subarray(this.starts[id], this.starts[id + 1]);
  }
}

/** BM25 over these files as one collection. Files of other scopes have no effect, not even on the weights. */
export function searchText(files: TextIndex[], query: string, limit: number): Hit[] {
  const count = files.reduce((sum, file) => sum + file.lengths.length, 0);
  const meanLength = files.reduce((sum, file) => sum + file.totalLength, 0) / count;
  const asked = [...new Set(termsOf(query))];
  // "The" and "how" help to rank what the other words find, and find nothing themselves.
  const hasSubject = asked.some((term) => !FUNCTION_WORDS.has(term));
  const terms = asked
    .map((term) => {
      const lists = files.map((file) => file.postingsOf(term));
      const having = lists.reduce((sum, list) => sum + list.length, 0);
      const weight = Math.log(1 + (count - having + 0.5) / (having + 0.5));
      return { lists, having, weight, minor: hasSubject && FUNCTION_WORDS.has(term) };
    })
    .filter(({ having }) => having > 0)
    .sort((a, b) => Number(a.minor) - Number(b.minor) || b.weight - a.weight)
    .slice(0, MOST_TERMS);

  const best = new Best(limit);
  for (const [file, { lengths }] of files.entries()) {
    const scores = new Float64Array(lengths.length);
    for (const { lists, weight, minor } of terms) {
      for (const posting of lists[file] ?? []) {
        const passage = posting >>> 8;
        if (minor && scores[passage] === 0) continue;
        const often = posting & 255;
        const damping = K1 * (1 - B + (B * (lengths[passage] ?? 0)) / meanLength);
        scores[passage] = (scores[passage] ?? 0) + (weight * often * (K1 + 1)) / (often + damping);
      }
    }
    for (let passage = 0; passage < scores.length; passage += 1) {
      const score = scores[passage] ?? 0;
      if (score > 0) best.offer(file, passage, score);
    }
  }
  return best.hits;
}
