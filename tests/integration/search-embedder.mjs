// Answers each list of texts from its parent with their vectors.
import { getEachMessage, sendMessage } from 'execa';
import { createLocalEmbedder } from '#search';

const embedder = createLocalEmbedder(...process.argv.slice(2));
for await (const texts of getEachMessage())
  await sendMessage(await embedder.embed(texts, new AbortController().signal));
