/** A passage of one of the files that are being searched. */
export interface Hit {
  file: number;
  passage: number;
  score: number;
}

/** Keeps the highest scores that it is offered. Of equal ones the earlier wins, so every process agrees. */
export class Best {
  readonly hits: Hit[] = [];
  private least = -Infinity;

  constructor(private readonly limit: number) {}

  offer(file: number, passage: number, score: number): void {
    if (score <= this.least) return;
    const { hits } = this;
    hits.splice(hits.findLastIndex((hit) => hit.score >= score) + 1, 0, { file, passage, score });
    if (hits.length > this.limit) hits.pop();
    if (hits.length === this.limit) this.least = hits.at(-1)?.score ?? -Infinity;
  }
}

/** With the usual 60, passages that are middling in both lists push out the best of each. */
const FUSION_DAMPING = 1;

/** Reciprocal rank fusion, which needs no common scale for the lists' scores. */
export function fuse(lists: Hit[][]): Hit[] {
  const fused = new Map<string, Hit>();
  for (const list of lists) {
    for (const [rank, hit] of list.entries()) {
      const key = `${hit.file} ${hit.passage}`;
      fused.set(key, { ...hit, score: (fused.get(key)?.score ?? 0) + 1 / (FUSION_DAMPING + rank + 1) });
    }
  }
  return [...fused.values()].sort((a, b) => b.score - a.score);
}
