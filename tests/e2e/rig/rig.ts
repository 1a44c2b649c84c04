import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { briefings } from '#agent';
import { MusterlogClient } from '#client';
import { Aggregates, liveThreads, PostOffice } from '#core';
import {
  describeProgress,
  mintId,
  missionRef,
  standingOf,
  threadRef,
  type Mission,
  type MissionCommand,
  type MissionRequest,
} from '#domain';
import { connectBus } from '#event-log';
import { busSettings, readSettings } from '#platform';
import { ROOT } from '#programs';
import { startScriptedModel, type ScriptedRequest } from '#scripted-model';
import { startStack } from '#testing';
import { createWorkspaces } from '#workspace';
import { saveLog } from '../../integration/golden-logs/save-log.ts';
import { allText, roleOf, WELL_BEHAVED, type Cast, type Role } from './scripts.ts';
import { patience } from '../../patience.ts';

const PERSON = { kind: 'person', id: 'admin' } as const;
const SERVICES = ['gateway', 'leader', 'worker', 'verifier', 'memory'];
const SILENT = { info() {}, warn() {}, error() {} };

export type Rig = Awaited<ReturnType<typeof startRig>>;
export type Run = Awaited<ReturnType<Rig['start']>>;

export async function eventually<Value>(what: string | (() => string), probe: () => Value | Promise<Value>) {
  let cause: unknown;
  for (const patient = patience(); patient(); await delay(25)) {
    const value = await Promise.resolve()
      .then(probe)
      .catch((error) => void (cause = error));
    if (value) return value as NonNullable<Value>;
  }
  throw new Error(`Never happened: ${typeof what === 'string' ? what : what()}`, { cause });
}

/**
 * A whole real stack on one scripted model server, where each mission has a script of its own. Missions start
 * through the gateway. Tests then use the log directly, so they see the engine's own state and not a projection of it.
 */
export async function startRig({
  env = {},
  copies = {} as Record<string, number>,
  provider = 'anthropic' as 'anthropic' | 'openai' | 'compatible',
  everyProvider = false,
} = {}) {
  const casts = new Map<string, { cast: Cast; requests: ScriptedRequest[] }>();
  const model = await startScriptedModel({
    async script(request) {
      const entry = casts.get(/\[script (\w+)\]/.exec(allText(request))?.[1] ?? '');
      entry?.requests.push(request);
      const role = roleOf(request);
      return (await entry?.cast[role]?.(request)) ?? WELL_BEHAVED[role](request);
    },
  });
  const others = everyProvider ? { ...model.env('openai'), ...model.env('compatible') } : {};
  const wrongKey = { MINIMAX_BASE_URL: `${model.url}/v1`, MINIMAX_API_KEY: 'wrong-key' };
  const settings = { ...wrongKey, ...others, ...model.env(provider), ...env };
  const services = SERVICES.map((name) => ({
    name,
    copies: copies[name] ?? 1,
    entry: path.join(ROOT, 'dist/apps', name, 'src/main.js'),
  }));
  const stack = await startStack({
    env: settings,
    only: { servers: ['nats', 'mongodb', 'temporal'], services },
  }).catch(async (error) => {
    await model.close();
    throw error;
  });
  const client = new MusterlogClient(stack);
  const connect = async () => {
    const bus = await connectBus(busSettings(readSettings(stack.env)), SILENT);
    const aggregates = new Aggregates(bus.log);
    const workspaces = createWorkspaces({ blobs: bus.blobs, env: stack.env });
    return { bus, aggregates, workspaces, post: new PostOffice(aggregates, briefings, bus.signals) };
  };
  let link = await connect();
  const disconnect = () => Promise.all([link.bus.close(), link.workspaces.close()]);

  /** A goal that selects this script, and the requests that it will answer. */
  function script(cast: Cast) {
    const tag = randomUUID().slice(0, 8);
    const requests: ScriptedRequest[] = [];
    casts.set(tag, { cast, requests });
    return { goal: `Reach the goal. [script ${tag}]`, requests };
  }

  function follow(id: string, requests: ScriptedRequest[] = []) {
    const state = async () => (await link.aggregates.missions.load(missionRef(id)))!;
    const attempt = (command: MissionCommand, commandId?: string) =>
      link.post.send(id, command, { actor: PERSON, commandId });
    async function until(holds: (mission: Mission) => unknown) {
      let last: Mission;
      await eventually(
        () => `${String(holds)}\n${describeProgress(last)}`,
        async () => holds((last = await state())),
      );
      return last!;
    }
    return {
      id,
      state,
      until,
      attempt,
      requests: (role?: Role) => requests.filter((request) => !role || roleOf(request) === role),
      async send(command: MissionCommand, commandId?: string) {
        const result = await attempt(command, commandId);
        if (!result.ok) throw result.refusal;
        return result.state;
      },
      /** Waits until the mission has ended or is at rest, and gives its state with its standing. */
      async settled() {
        const mission = await until((now) => !['planning', 'running'].includes(standingOf(now).status));
        return { ...mission, ...standingOf(mission) };
      },
      thread: async (thread: string) => (await link.aggregates.threads.load(threadRef(id, thread)))!,
      live: async () => liveThreads(await state(), link.aggregates, link.bus.signals),
      async commits() {
        const threads = Array.from({ length: (await state()).minted.thread }, (_, index) =>
          threadRef(id, `thread-${index + 1}`),
        );
        const stored = await Promise.all(
          [missionRef(id), ...threads].map((ref) => link.bus.log.read(ref, 0)),
        );
        return stored.flat().sort((a, b) => a.sequence - b.sequence);
      },
      async events(type: string) {
        const events = (await this.commits()).flatMap(({ commit }) =>
          commit.events.map((event) => ({ ...event, in: commit.aggregate.id, actor: commit.actor })),
        );
        return events.filter((event) => event.type === type) as Record<string, never>[];
      },
      /** The files of the merged work. */
      async files() {
        const workspace = link.workspaces.open(id, (await state()).snapshot, { allowedHosts: [] });
        const read = async (file: string) => [file, new TextDecoder().decode(await workspace.readFile(file))];
        const files = Object.fromEntries(await Promise.all((await workspace.listFiles('.')).map(read)));
        await workspace.close();
        return files;
      },
    };
  }

  return {
    stack,
    client,
    model,
    script,
    follow,
    link: () => link,

    async start(
      cast: Cast,
      { files = {}, team, ...request }: Partial<MissionRequest> & { files?: Record<string, string> } = {},
    ) {
      const { goal, requests } = script(cast);
      const id = mintId('m', PERSON, goal);
      const workspace = link.workspaces.open(id, 'empty', { allowedHosts: [] });
      for (const [file, content] of Object.entries(files)) await workspace.writeFile(file, content);
      const snapshot = await workspace.snapshot();
      await workspace.close();
      const named = typeof team === 'object' ? { teamDefinition: team } : { team };
      const input = { goal, snapshot, approvePlans: true, ...named, ...request };
      await client.missions.start(input, { idempotencyKey: goal });
      return follow(id, requests);
    },

    async pids(name: string) {
      return (await stack.ps()).filter((child) => child.name === name).map(({ pid }) => pid);
    },

    /** Stops every process, does something while they are down, and starts them again. */
    async restart(meanwhile?: () => Promise<unknown>) {
      await disconnect();
      await stack.restart(meanwhile);
      link = await connect();
    },

    async stop() {
      const folder = process.env.MUSTERLOG_SAVE_LOGS;
      if (folder) await saveLog(folder, busSettings(readSettings(stack.env)), link.bus.blobs);
      await disconnect();
      await stack.stop();
      await model.close();
    },
  };
}

/** A team with two Workers, with changes to the team and to its members. */
export function team(changes = {}, members: Record<string, object> = {}) {
  const roles = { lead: 'leader', worker: 'worker', expert: 'worker', verifier: 'verifier' };
  return {
    name: 'test',
    members: Object.entries(roles).map(([id, role]) => ({ id, role, ...members[id] })),
    ...changes,
  };
}
