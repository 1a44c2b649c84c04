// How often the one passage that answers a question is among the first five, with a real local model.
import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';
import { knowledgeStack, OWNER, percentiles, sqliteSearch, timed } from './knowledge-stack.ts';

const MODEL = 'local/Xenova/all-MiniLM-L6-v2';

export default async function recall() {
  const { passages, questions } = parse(
    await readFile(new URL('recall-questions.yaml', import.meta.url), 'utf8'),
  );
  const texts: string[] = Object.values(passages);
  const { stack, knowledge, ingest } = await knowledgeStack({ MUSTERLOG_EMBEDDING_MODEL: MODEL });
  try {
    // Numbered headings part the passages, and give no hint of what they say.
    await ingest(
      'handbook.md',
      Buffer.from(texts.map((text, index) => `# §${index}\n\n${text}`).join('\n\n')),
    );
    const peer = sqliteSearch(texts);
    const through = (mode) => async (query) =>
      (await knowledge.search(OWNER, query, { mode, limit: 5 })).passages.map(({ text }) => text);
    const contestants = {
      'Full text': through('text'),
      Embeddings: through('embeddings'),
      Both: through('both'),
      'SQLite FTS5': (query) => peer(query, 5),
    };
    console.log(`\nRecall@5 among ${texts.length} passages, with ${MODEL}`);
    for (const [name, find] of Object.entries(contestants)) {
      const [scores, times] = [[], []];
      let all = 0;
      for (const [kind, asked] of Object.entries(questions)) {
        let hits = 0;
        for (const [query, answer] of Object.entries(asked)) {
          let found: string[];
          times.push(await timed(async () => (found = await find(query))));
          if (found.some((text) => text.includes(passages[answer]))) hits += 1;
        }
        scores.push(`${kind} ${hits}/${Object.keys(asked).length}`);
        all += hits;
      }
      console.log(
        `  ${name.padEnd(12)} ${(all / times.length).toFixed(2)}  (${scores.join(', ')}; ${percentiles(times)})`,
      );
    }
  } finally {
    await stack.stop();
  }
}
