import { randomUUID } from 'node:crypto';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import getPort from 'get-port';
import type { ChannelName, ChatAddress } from '#core';
import { conversationAt, conversationRef } from '#domain';
import type { ChatService, Mode, Saying, Shown } from '../../chat-services/chat-service.js';
import { Feishu } from '../../chat-services/feishu.js';
import { Slack } from '../../chat-services/slack.js';
import { Telegram } from '../../chat-services/telegram.js';
import { apiAt } from '../gateway/api.js';
import { eventually, type Rig, startRig } from '../rig/rig.js';

export const CHANNELS: ChannelName[] = ['telegram', 'slack', 'feishu'];
const ALLOWED = Array.from({ length: 100 }, (_, at) => `Member${at}`);

export const inTurn =
  (...replies: unknown[]) =>
  ({ step }: { step: number }) =>
    replies[step] as never;

/** One real stack that is set up for all three services, each on its mock. */
export function setScene(mode: Mode, settings: Record<string, string> = {}) {
  const services = { telegram: new Telegram(mode), slack: new Slack(mode), feishu: new Feishu(mode) };
  const all: ChatService[] = Object.values(services);
  const unused = [...ALLOWED];

  /** A place in a chat, and what one person does there. */
  function seat(service: ChatService, from: string, address: ChatAddress, place: Partial<Saying>) {
    const shown = () => service.shown(address);
    const matching = (words: RegExp) => shown().filter(({ text, file }) => words.test(file?.name ?? text));
    const conversation = (team = 'default') =>
      scene.rig
        .link()
        .aggregates.conversations.load(
          conversationRef(conversationAt({ channel: service.name, ...address }, team)),
        );
    return {
      ...{ from, address, shown, matching, conversation },
      actor: { kind: 'person', id: `${service.name}:${service.userId(from)}`, channel: service.name },
      say: (text: string, more: Partial<Saying> = {}) => service.say({ from, text, ...place, ...more }),
      press: (message: Shown, label: string | RegExp) => service.press(from, message, label),
      /** Waits for the nth message that matches. */
      sees: (words: RegExp, nth = 1) =>
        eventually(
          () =>
            `${words} in ${service.name}, which shows:\n${shown()
              .map(({ text }) => text)
              .join('\n---\n')}`,
          () => matching(words)[nth - 1],
        ),
      /** The conversation's first mission. */
      async mission(team?: string) {
        const id = await eventually(
          'a mission',
          async () => [...(await conversation(team))!.missions.keys()][0],
        );
        const run = scene.rig.follow(id);
        // A conversation follows a mission just before it starts.
        await eventually('its start', run.state);
        return run;
      },
    };
  }

  const scene = {
    rig: undefined as unknown as Rig,
    services,
    ask: (query: string) => apiAt(scene.rig.stack.url, scene.rig.stack.token).ask(query),
    /** `args` is GraphQL. Gives the receipt. */
    async send(mutation: string, args: string) {
      const query = `mutation { ${mutation}(idempotencyKey: "${randomUUID()}" ${args}) { id refusal { code } } }`;
      return (await scene.ask(query))[mutation];
    },
    async team(id: string, changes: object = {}, worker: object = {}) {
      const roles = { lead: 'leader', worker: 'worker', expert: 'worker', verifier: 'verifier' };
      const members = Object.entries(roles).map(([name, role]) => ({
        id: `${id}-${name}`,
        role,
        ...(name === 'worker' && worker),
      }));
      const yaml = JSON.stringify({ id, name: id, members, ...changes });
      expect((await scene.send('importTeam', `yaml: ${JSON.stringify(yaml)}`)).refusal).toBeNull();
    },
    /** A private chat, by default of a person on the allow-list who has not written before. */
    chat: (name: ChannelName, from = unused.shift()!) =>
      seat(services[name], from, { chat: services[name].privateChat(from) }, {}),
    group: (name: ChannelName, group: string, thread?: string, from = unused.shift()!) =>
      seat(
        services[name],
        from,
        { chat: services[name].groupChat(group), ...(thread && { thread }) },
        { group, thread },
      ),
    /** Waits until the service has had all its acknowledgements. */
    stored: (name: ChannelName) =>
      eventually(`${name} is acknowledged`, () => services[name].pending.length === 0),
  };

  beforeAll(async () => {
    const port = await getPort();
    const env = { MUSTERLOG_PORT: String(port), ...settings };
    for (const service of all) {
      service.publicUrl = `http://127.0.0.1:${port}`;
      await service.start();
      Object.assign(env, service.env, {
        [`${service.name.toUpperCase()}_ALLOWED_USERS`]: ALLOWED.map(service.userId).join(', '),
      });
    }
    scene.rig = await startRig({ env });
    await scene.team('direct', { planApproval: 'never' });
    await scene.team('careful', { planApproval: 'always' });
  });

  afterEach(() => {
    expect(scene.rig.model.rejections).toEqual([]);
    expect(all.flatMap((service) => service.refused.splice(0))).toEqual([]);
  });

  afterAll(async () => {
    await scene.rig?.stop();
    await Promise.all(all.map((service) => service.close()));
  });

  return scene;
}

export type Scene = ReturnType<typeof setScene>;
export type Seat = ReturnType<Scene['chat']>;

/** Picks a team, and starts a mission with no model at the desk. */
export async function startWith(seat: Seat, team: string, goal: string, more: Partial<Saying> = {}) {
  seat.say(`/team ${team}`, { mention: more.mention });
  const sent = seat.say(`/mission ${goal}`, more);
  await seat.sees(/Mission 1 has started/);
  return { sent, run: await seat.mission(team) };
}
