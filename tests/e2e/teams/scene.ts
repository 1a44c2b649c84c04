import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { afterAll, beforeAll, expect } from '@jest/globals';
import { ROOT } from '#programs';
import type { ScriptedRequest } from '#scripted-model';
import { startMockWeb } from '../../integration/research/mock-web.js';
import { apiAt } from '../gateway/api.js';
import { eventually, startRig, type Rig } from '../rig/rig.js';
import { PAGES } from './pages.js';

export const sample = (name: string) => readFile(path.join(ROOT, 'tests/integration/documents/files', name));

/** A script that makes these replies in turn, and then leaves the rest to the well-behaved default. */
export const inTurn =
  (...replies: unknown[]) =>
  (request: ScriptedRequest) => {
    const reply = replies[request.step];
    return typeof reply === 'function' ? reply(request) : reply;
  };

/** What the tools of that name have answered in a thread, as its last request shows it. */
export const resultsOf = (request: ScriptedRequest | undefined, tool: string) =>
  request!.messages.flatMap((message) =>
    message.role === 'tool' && message.name === tool ? [message.text] : [],
  );

export const agentOf = ({ system }: ScriptedRequest) => /Your id in the team is (\S+)\./.exec(system)![1]!;

/** One real stack, with two copies of the memory service, embeddings from the scripted provider, and a mock web. */
export function setScene() {
  const scene = {
    rig: undefined as unknown as Rig,
    web: undefined as unknown as Awaited<ReturnType<typeof startMockWeb>>,

    async read(field: string) {
      const { url, token } = scene.rig.stack;
      return Object.values(await apiAt(url, token).ask(`{ ${field} }`))[0];
    },

    /** `args` is GraphQL. Gives the receipt. */
    async send(mutation: string, args: string) {
      const { url, token } = scene.rig.stack;
      const query = `mutation { ${mutation}(idempotencyKey: "${randomUUID()}" ${args}) { id refusal { code message } } }`;
      return (await apiAt(url, token).ask(query))[mutation];
    },

    async must(mutation: string, args: string): Promise<string> {
      const receipt = await scene.send(mutation, args);
      expect(receipt.refusal).toBeNull();
      return receipt.id;
    },

    http(route: string, init: RequestInit = {}) {
      const { url, token } = scene.rig.stack;
      return fetch(url + route, { ...init, headers: { authorization: `Bearer ${token}` } });
    },

    /** A stored team with agents of its own, so that no other case's memory reaches it. */
    async team(id: string, members: Record<string, object> = {}) {
      const roles = { lead: 'leader', worker: 'worker', verifier: 'verifier' };
      const file = {
        ...{ id, name: id },
        members: Object.entries(roles).map(([name, role]) => ({
          id: `${id}-${name}`,
          role,
          ...members[name],
        })),
      };
      return scene.must('importTeam', `yaml: ${JSON.stringify(JSON.stringify(file))}`);
    },

    async upload(owner: string, name: string, body: Uint8Array | string) {
      const response = await scene.http(`/knowledge?${owner}&name=${encodeURIComponent(name)}`, {
        method: 'PUT',
        body,
      });
      return { status: response.status, ...(await response.json()) };
    },

    /** `owner` is GraphQL. Waits until no file is being read. */
    files: (owner: string) =>
      eventually('the files are read', async () => {
        const { nodes } = await scene.read(
          `knowledge(${owner}) { nodes { id name status problem passages warnings } }`,
        );
        expect(nodes.filter(({ status }) => status !== 'ready' && status !== 'failed')).toEqual([]);
        return nodes;
      }),

    async lessonsOf(filter: string) {
      const fields =
        'id text status recalls scope { kind id } sources { kind outcome work { mission task agent exposed } }';
      return (await scene.read(`lessons(${filter}) { nodes { ${fields} } }`)).nodes;
    },

    /** Waits until the memory service has settled them. */
    settledLessons: (filter: string, count: number) =>
      eventually(`${count} settled lessons`, async () => {
        const found = await scene.lessonsOf(filter);
        return found.length >= count && found.every(({ status }) => status !== 'provisional') && found;
      }),

    async reviewsOf(mission: string) {
      const checks = 'checkResults { name passed output flags fault failures log }';
      const { reviews } = await scene.read(
        `mission(id: "${mission}") { reviews { nodes { task outcome panel { agent verdict } ${checks} } } }`,
      );
      return reviews.nodes;
    },
  };

  beforeAll(async () => {
    scene.web = await startMockWeb(PAGES);
    const env = { ...scene.web.env, MUSTERLOG_EMBEDDING_MODEL: 'openai/text-embedding-3-small' };
    scene.rig = await startRig({ env, copies: { memory: 2 }, everyProvider: true });
  });

  afterAll(async () => {
    await scene.rig?.stop();
    await scene.web?.close();
  });

  return scene;
}

export type Scene = ReturnType<typeof setScene>;
