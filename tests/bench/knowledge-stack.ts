import { DatabaseSync } from 'node:sqlite';
import { MusterlogClient } from '#client';
import { startStack } from '#testing';

export const OWNER = { team: 'default' };

/** A whole stack, on whose default team files are stored and searched through the gateway. */
export async function knowledgeStack(env = {}) {
  const stack = await startStack({ env });
  const { knowledge } = new MusterlogClient(stack);
  return {
    stack,
    knowledge,
    /** Gives the file once it is read and embedded, and a search of it has been answered. */
    async ingest(name: string, content: Uint8Array) {
      const { id } = await knowledge.add(OWNER, name, content);
      for await (const [file] of knowledge.watch(OWNER, [id])) {
        if (file.status === 'failed') throw new Error(`${name}: ${file.problem}`);
        if (file.status !== 'ready') continue;
        const { notes } = await knowledge.search(OWNER, 'ba', { file: id });
        if (notes.length === 0) return file;
      }
    },
  };
}

/** The peer: SQLite's FTS5 in this process, with its BM25 over any of the query's words. Gives the best texts. */
export function sqliteSearch(texts: string[]) {
  const database = new DatabaseSync(':memory:');
  database.exec("create virtual table passages using fts5(text, tokenize = 'porter unicode61'); begin");
  const insert = database.prepare('insert into passages values (?)');
  for (const text of texts) insert.run(text);
  database.exec("commit; insert into passages(passages) values ('optimize')");
  const select = database.prepare('select text from passages where passages match ? order by rank limit ?');
  return (query: string, limit: number) => {
    const words = query.match(/[\p{L}\p{N}]+/gu).map((word) => `"${word}"`);
    return select.all(words.join(' OR '), limit).map(({ text }) => String(text));
  };
}

export async function timed(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function percentiles(times: number[]) {
  const at = (share: number) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)].toFixed(1);
  return `p50 ${at(0.5)} ms, p95 ${at(0.95)} ms`;
}
