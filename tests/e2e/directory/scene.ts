import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect } from '@jest/globals';
import { startScriptedModel, type Script } from '#scripted-model';
import { startStack } from '#testing';
import { apiAt, until } from '../gateway/api.js';
import { finish } from '../rig/scripts.js';

const TYPES = {
  team: 'ID!',
  agent: 'ID!',
  replacement: 'ID!',
  category: 'ID!',
  repository: 'ID!',
  name: 'String!',
  yaml: 'String!',
  index: 'Int!',
  onClash: 'OnClash',
  member: 'MemberInput!',
  places: '[MemberPlaceInput!]!',
  timing: 'TimingInput!',
  schedule: 'ID!',
};

function typeOf(mutation: string, argument: string) {
  const noun = mutation.replace(/^[a-z]+/, '');
  if (noun === 'Schedule' && argument === 'input') return 'MissionInput!';
  return TYPES[argument] ?? `${noun}${argument === 'input' || noun === 'Repository' ? 'Input' : 'Changes'}!`;
}

/** One real stack for all the parts of the spec. A mission whose goal has a script follows it; any other answers at once. */
export function setScene() {
  const scripts = new Map<string, Script>();
  const scene = {
    stack: undefined,
    api: undefined,
    folder: '',
    scripts,

    /** Gives the receipt, with `fields` too. */
    async send(mutation: string, args: object, fields = '', key = randomUUID()) {
      const names = Object.keys(args);
      const declared = names.map((name) => `$${name}: ${typeOf(mutation, name)}`).join(' ');
      const passed = names.map((name) => `${name}: $${name}`).join(' ');
      const query = `mutation (${declared}) { ${mutation}(idempotencyKey: "${key}" ${passed}) { id refusal { code message } ${fields} } }`;
      return (await scene.api.ask(query, args))[mutation];
    },

    /** For a command that must be accepted. */
    async must(mutation: string, args: object, fields = '') {
      const receipt = await scene.send(mutation, args, fields);
      expect(receipt.refusal).toBeNull();
      return receipt;
    },

    async read(field: string) {
      return Object.values(await scene.api.ask(`{ ${field} }`))[0];
    },

    async start(input: object) {
      const { id, refusal } = await scene.api.start({ goal: 'Say hello', ...input });
      expect(refusal).toBeNull();
      return id;
    },

    reaches: (id: string, status: string) =>
      until(async () => (await scene.api.mission(id, 'status')).status === status),
  };

  let model;
  beforeAll(async () => {
    model = await startScriptedModel({
      script(request) {
        const goal = [...scripts.keys()].find((text) => request.firstMessage.includes(text));
        return goal ? scripts.get(goal)(request) : finish('Hello.');
      },
    });
    scene.folder = await mkdtemp(path.join(tmpdir(), 'musterlog-directory-'));
    scene.stack = await startStack({ env: model.env('compatible') });
    scene.api = apiAt(scene.stack.url, scene.stack.token);
  });

  afterAll(async () => {
    await scene.stack?.stop();
    await model?.close();
    await rm(scene.folder, { recursive: true, force: true });
  });

  return scene;
}

export type Scene = ReturnType<typeof setScene>;
