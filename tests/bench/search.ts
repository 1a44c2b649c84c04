// Search over 100,000 passages. No real model embeds that many in a few minutes here, so the vectors are made up.
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { knowledgeStack, OWNER, percentiles, sqliteSearch, timed } from './knowledge-stack.ts';
import { proseMaker } from './prose.ts';

const FILES = 20;
const PASSAGES = 5000;
const QUERIES = 300;
const DIMENSIONS = 384;

/** Dense, as a real model's are: the sum of a fixed direction for each of the first different words. */
function vectorOf(text: string) {
  const vector = new Float32Array(DIMENSIONS);
  for (const word of [...new Set(text.split(/\s/))].slice(0, 16)) {
    const bits = hash('sha384', word, 'buffer');
    for (let at = 0; at < DIMENSIONS; at += 1) vector[at] += bits[at >> 3] & (1 << (at & 7)) ? 1 : -1;
  }
  return vector;
}

async function startProvider() {
  const server = createServer(async (request, response) => {
    const { input, encoding_format: encoding } = await json(request);
    const data = input.map(vectorOf).map((vector, index) => ({
      index,
      embedding: encoding === 'base64' ? Buffer.from(vector.buffer).toString('base64') : [...vector],
    }));
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ data }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const env = {
    OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`,
    OPENAI_API_KEY: 'made-up',
    MUSTERLOG_EMBEDDING_MODEL: 'openai/made-up',
  };
  return { env, close: () => server.close() };
}

export default async function search() {
  const prose = proseMaker();
  const files = Array.from({ length: FILES }, () =>
    Array.from({ length: PASSAGES }, () => `# ${prose(3)}\n\n${prose(120)}`),
  );
  const queries = Array.from({ length: QUERIES }, (_, index) => prose(2 + (index % 7)));
  const provider = await startProvider();
  const { stack, knowledge, ingest } = await knowledgeStack(provider.env);
  try {
    let passages = 0;
    const ms = await timed(async () => {
      for (const [index, texts] of files.entries())
        passages += (await ingest(`part-${index}.md`, Buffer.from(texts.join('\n\n')))).passages;
    });
    console.log(
      `\nSearch over ${passages} passages, ingested in ${Math.round(ms / 1000)} s; ${QUERIES} queries of 2 to 8 words`,
    );
    const peer = sqliteSearch(files.flat());
    const through = (mode) => async (query) =>
      (await knowledge.search(OWNER, query, { mode, limit: 10 })).passages;
    const contestants = {
      'Full text': through('text'),
      Embeddings: through('embeddings'),
      Both: through('both'),
      'SQLite FTS5': (query) => peer(query, 10),
    };
    for (const [name, find] of Object.entries(contestants)) {
      if ((await find('ko mi')).length !== 10) throw new Error(`${name} finds too little`);
      const times = [];
      for (const query of queries) times.push(await timed(() => find(query)));
      console.log(`  ${name.padEnd(12)} ${percentiles(times)}`);
    }
    await stack.restart();
    const first = await timed(() => contestants.Both('ko mi'));
    console.log(`  The first search after a restart: ${(first / 1000).toFixed(1)} s`);
  } finally {
    await stack.stop();
    provider.close();
  }
}
