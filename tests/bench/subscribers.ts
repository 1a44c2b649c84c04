// A thousand sockets follow one mission's events. Then one socket stops reading while a long mission runs.
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { MusterlogClient } from '#client';
import { GOAL } from './peers/brief.ts';
import { residentMiB } from './process-memory.ts';
import { openArena, type Arena } from './team/arena.ts';
import { TEAM_8 } from './team/workload.ts';

const SUBSCRIBERS = 1000;
const ON_THE_SLOW_SOCKET = 30;

/** Each subscription keeps the cursors that it was sent, up to the mission's end. */
async function follow({ stack }: Arena, mission: string, fields: string, subscriptions = 1) {
  const socket = new WebSocket(`${stack.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
  await once(socket, 'open');
  socket.send(
    JSON.stringify({ type: 'connection_init', payload: { authorization: `Bearer ${stack.token}` } }),
  );
  await once(socket, 'message');
  const heard = Array.from({ length: subscriptions }, () => ({
    cursors: [] as string[],
    ...Promise.withResolvers<string[]>(),
  }));
  const follower = { socket, bytes: 0, ended: Promise.all(heard.map(({ promise }) => promise)) };
  socket.on('close', () => heard[0].reject(new Error('The gateway closed a socket.')));
  socket.on('message', (text: Buffer) => {
    const { id, payload } = JSON.parse(String(text));
    const { cursors, resolve, reject } = heard[Number(id)];
    if (!payload.data) return reject(new Error(String(text)));
    follower.bytes += text.length;
    cursors.push(payload.data.missionEvents.cursor);
    if (payload.data.missionEvents.type === 'missionEnded') resolve(cursors.slice());
  });
  const query = `subscription { missionEvents(mission: "${mission}") { cursor type ${fields} } }`;
  for (const id of heard.keys())
    socket.send(JSON.stringify({ id: String(id), type: 'subscribe', payload: { query } }));
  return follower;
}

export default async function subscribers() {
  const arena = await openArena(['Musterlog']);
  const { missions } = new MusterlogClient(arena.stack);
  const gateway = (await arena.stack.ps()).find(({ name }) => name === 'gateway')!.pid;
  async function planned(workload) {
    await arena.model.ask('play', workload);
    const { id } = await missions.start({ goal: GOAL, budgetTokens: 1e9 });
    await missions.wait(id);
    return id;
  }
  async function run(id: string) {
    await missions.approve(id);
    const { status, reason } = await missions.wait(id);
    if (status !== 'delivered') throw new Error(`The mission is ${status}: ${reason}`);
  }
  async function faultsIn(id: string, heard: string[][]) {
    const all = await Array.fromAsync(missions.events(id));
    const due = all
      .slice(0, all.findIndex(({ type }) => type === 'missionEnded') + 1)
      .map(({ cursor }) => cursor);
    return `${due.length} events each; ${heard.filter((cursors) => cursors.join() !== due.join()).length} had a gap or a duplicate`;
  }
  try {
    const watched = await planned({ ...TEAM_8, delayMs: 5000 });
    const crowd = [];
    while (crowd.length < SUBSCRIBERS) crowd.push(await follow(arena, watched, ''));
    await run(watched);
    const delivered = performance.now();
    const heard = await Promise.all(crowd.map(({ ended }) => ended));
    const late = ((performance.now() - delivered) / 1000).toFixed(1);
    console.log(
      `\n${SUBSCRIBERS} subscribers to team-8, 5 s a call: ${await faultsIn(watched, heard.flat())}`,
    );
    console.log(
      `  The last had the end ${late} s after the client that waited; the gateway held ${await residentMiB(gateway)} MiB`,
    );
    for (const { socket } of crowd) socket.removeAllListeners('close').terminate();

    await arena.stack.restart();
    const fresh = (await arena.stack.ps()).find(({ name }) => name === 'gateway')!.pid;
    const long = await planned({ ...TEAM_8, steps: 100 });
    const slow = await follow(arena, long, 'data', ON_THE_SLOW_SOCKET);
    slow.socket.pause();
    // The gateway would drop a socket that gives no sign of life.
    const alive = setInterval(() => slow.socket.pong(), 1000).unref();
    const sizes = [await residentMiB(fresh)];
    await run(long);
    sizes.push(await residentMiB(fresh));
    await delay(15_000);
    sizes.push(await residentMiB(fresh));
    slow.socket.resume();
    const faults = await faultsIn(long, await slow.ended);
    console.log(
      `A socket with ${ON_THE_SLOW_SOCKET} subscriptions reads nothing of ${Math.round(slow.bytes / 2 ** 20)} MiB until the end: ${faults}`,
    );
    console.log(
      `  The gateway held ${sizes[0]} MiB before, ${sizes[1]} MiB at the end, and ${sizes[2]} MiB 15 s later`,
    );
    clearInterval(alive);
    slow.socket.removeAllListeners('close').terminate();
  } finally {
    await arena.close();
  }
}
