import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { execaNode } from 'execa';
import { Aggregates, Ingestion, type Bus, type Embedder } from '#core';
import { parseFile } from '#documents';
import { knowledgeRef } from '#domain';
import { connectBus } from '#event-log';
import { busSettings, readSettings } from '#platform';
import { cacheFolder, ROOT } from '#programs';
import { KnowledgeIndex } from '#search';
import { startServers, type TestServers } from '#testing';

const SILENT = { info() {}, warn() {}, error() {} };
const MODEL = 'local/Xenova/all-MiniLM-L6-v2';
const HANDBOOK = [
  '# Leave\n\nStaff get twenty-eight paid vacation days each year.',
  '# Vehicles\n\nRecharge the forklift batteries overnight.',
  '# Injuries\n\nBandages and plasters are in the green cabinet.',
  '# Alarms\n\nError ZX-4471 means that a door is open.',
].join('\n\n');

/** The model's native runtime takes no arrays from Jest's sandbox, so it runs in a plain process. */
function realModel() {
  const child = execaNode(
    path.join(ROOT, 'tests/integration/search-embedder.mjs'),
    [MODEL, path.join(cacheFolder(process.env), 'models')],
    { nodeOptions: [], reject: false },
  );
  const embedder: Embedder = {
    model: MODEL,
    async embed(texts) {
      await child.sendMessage(texts);
      return (await child.getOneMessage()) as Float32Array[];
    },
  };
  return { embedder, stop: () => (child.kill(), child) };
}

let servers: TestServers;
let bus: Bus;
let model: ReturnType<typeof realModel>;
beforeAll(async () => {
  model = realModel();
  servers = await startServers(['nats']);
  bus = await connectBus(busSettings(readSettings(servers.env)), SILENT);
});
afterAll(async () => {
  await Promise.all([bus.close(), model.stop()]);
  await servers.stop();
});

/** A copy of the memory service, with nothing cached. */
function copyWith(embedder?: Embedder) {
  const aggregates = new Aggregates(bus.log);
  const ingestion = new Ingestion(aggregates, bus, { read: (file) => parseFile(file) } as never, embedder);
  const index = new KnowledgeIndex(aggregates, bus.blobs, ingestion, embedder);
  const ingest = (scope, file) =>
    ingestion.run(
      { kind: 'file', scope, file, job: '' },
      { deliveries: 1, draining: new AbortController().signal },
    );
  return {
    index,
    ingest,
    async add(text: string, scope = { kind: 'team', id: randomUUID() } as const, name = 'handbook.md') {
      const ref = knowledgeRef(scope);
      const blob = await bus.blobs.put(ref.ownerId, Buffer.from(text));
      const command = { type: 'add', scope, name, blob, bytes: text.length } as const;
      const { events } = (await aggregates.knowledge.execute(ref, command, {
        actor: { kind: 'person', id: 'admin' },
      })) as never;
      const { file } = events[0];
      await ingest(scope, file);
      return { scope, file };
    },
    async best(scope, query: string, mode?) {
      const { passages, notes } = await index.search({ scopes: [scope], query, mode, limit: 1 });
      return [passages[0]?.place.headings?.[0], ...notes];
    },
  };
}

it('finds by meaning with a real local model what full text cannot, and both when they are fused', async () => {
  const copy = copyWith(model.embedder);
  const { scope } = await copy.add(HANDBOOK);
  const answers = async (query: string) => {
    const found = [];
    for (const mode of ['text', 'embeddings', 'both']) found.push(...(await copy.best(scope, query, mode)));
    return found;
  };
  expect(await answers('What is the holiday entitlement?')).toEqual([undefined, 'Leave', 'Leave']);
  expect(await answers('I cut my finger')).toEqual([undefined, 'Injuries', 'Injuries']);
  expect((await answers('ZX-4471')).at(-1)).toBe('Alarms');

  const query = { scopes: [scope], query: 'charging a truck', limit: 4 };
  expect(await copyWith(model.embedder).index.search(query)).toEqual(await copy.index.search(query));
});

it('searches by full text, and says so, until a file from before the model is embedded', async () => {
  const { scope, file } = await copyWith().add(HANDBOOK);
  const copy = copyWith(model.embedder);
  expect(await copy.best(scope, 'forklift')).toEqual([
    'Vehicles',
    expect.stringContaining('still being embedded'),
  ]);
  await copy.ingest(scope, file);
  expect(await copy.best(scope, 'holiday entitlement')).toEqual(['Leave']);
});

it('searches by full text, and gives the cause, when the model fails', async () => {
  const broken = copyWith({ model: MODEL, embed: () => Promise.reject(new Error('The key is wrong.')) });
  const [never, earlier] = [await broken.add(HANDBOOK), await copyWith(model.embedder).add(HANDBOOK)];
  for (const { scope } of [never, earlier])
    expect(await broken.best(scope, 'forklift')).toEqual([
      'Vehicles',
      expect.stringContaining('The key is wrong.'),
    ]);
});

it("names the setting when asked for embeddings with no model, and cannot be led to another team's file", async () => {
  const copy = copyWith();
  const [ours, theirs] = [await copy.add(HANDBOOK), await copy.add('# Secret\n\nThe merger.')];
  await expect(copy.best(ours.scope, 'leave', 'embeddings')).rejects.toThrow(/MUSTERLOG_EMBEDDING_MODEL/);
  const asked = { scopes: [ours.scope], file: theirs.file, limit: 1 };
  await expect(copy.index.read({ ...asked, from: 1 })).rejects.toThrow(/no file/);
  await expect(copy.index.search({ ...asked, query: 'merger' })).rejects.toThrow(/no file/);
});
