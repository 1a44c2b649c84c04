import { setTimeout as delay } from 'node:timers/promises';
import { z } from 'zod';
import { RemoteError, type RemoteAgent, type RemoteTask } from '#core';
import { shorten, threadRef } from '#domain';
import { bullets, paragraphs } from '../briefing/markdown.js';
import type { MissionTool, MissionToolContext } from '../tools/mission/mission-tool.js';
import { defineTool, MAX_TOOL_OUTPUT } from '../tools/tool.js';
import { writeStanding, type Standing } from './dealings.js';
import { patiently } from './patiently.js';
import { filesToSend, takeFiles } from './remote-files.js';

/** A wait ends this soon, so that a pause takes hold and the runner can hand its work over. */
const WAIT_MS = 60_000;
const PATIENCE_SECONDS = { sending: 30, waiting: 300 };
const TEXT_ROOM = MAX_TOOL_OUTPUT - 10_000;

function connect({ remoteAgents, thread }: MissionToolContext, signal: AbortSignal): Promise<RemoteAgent> {
  if (!remoteAgents) throw new RemoteError('refused', 'This service runs no remote agents.');
  return remoteAgents.connect(thread.profile.model, signal);
}

async function standingOf(
  found: RemoteTask,
  agent: RemoteAgent,
  context: MissionToolContext,
): Promise<Standing> {
  const { id: task = '', state, text, files } = found;
  if (task.length + found.context.length > 500) throw new RemoteError('refused', 'Its ids are too long.');
  const ids = { state, task, context: found.context };
  if (state === 'working') return ids;
  const shown = shorten(text, TEXT_ROOM);
  if (state !== 'done') return { ...ids, text: shown };
  const whole = `remote-answer-${context.thread.id}.md`;
  const long = shown === text ? [] : [{ path: whole, content: Buffer.from(text) }];
  const faults = await takeFiles([...files, ...long], agent, context);
  const notes = paragraphs(long.length > 0 && `The whole answer is in ${whole}.`, bullets(faults));
  return { ...ids, text: paragraphs(shown, shorten(notes, 5000)) };
}

function obstacle(error: unknown, stateOf: (error: RemoteError) => Standing['state']): Standing {
  if (!(error instanceof RemoteError)) throw error;
  return { state: stateOf(error), text: error.message };
}

const id = z.string().optional();

const remoteSend = defineTool({
  name: 'remote_send',
  description: 'Sends the remote agent a message, with the files that the brief names.',
  schema: z.object({ id: z.string(), text: z.string(), context: id, task: id, after: id, abandons: id }),
  risk: 'high',
  unsafeToRepeat: true,
  readsOutside: true,
  async run({ abandons, ...message }, context: MissionToolContext) {
    const { thread, missionId, aggregates } = context;
    let taken = false;
    async function send(agent: RemoteAgent): Promise<Standing> {
      const files = message.task === undefined ? await filesToSend(context) : [];
      // Not cut short by a stop: only the answer says which task there is to cancel.
      const limit = AbortSignal.timeout(thread.limits.stepTimeoutSeconds * 1000);
      // It may be running still, if it was given up while the agent was away. If it has ended, this is refused.
      if (abandons !== undefined) await agent.cancel(abandons, limit).catch(() => undefined);
      const answered = message.task === undefined ? undefined : (await agent.get(message.task, limit)).stamp;
      const found = await agent.send({ ...message, files }, limit);
      taken = true;
      if (found.id === undefined) return standingOf(found, agent, context);
      if ((await aggregates.threads.load(threadRef(missionId, thread.id)))?.closed)
        await agent.cancel(found.id, limit);
      // Its files are left to the wait, which can be repeated.
      return { ...(await standingOf({ ...found, state: 'working' }, agent, context)), answered };
    }
    const standing = await patiently(PATIENCE_SECONDS.sending, context.signal, async (signal) =>
      send(await connect(context, signal)).catch((error: unknown) => {
        if (!taken) throw error;
        return obstacle(error, () => 'failed');
      }),
    ).catch((error: unknown) => obstacle(error, ({ code }) => (code === 'unsure' ? 'unsure' : 'unsent')));
    return writeStanding(standing);
  },
});

async function watch(
  task: string,
  answered: string | undefined,
  context: MissionToolContext,
): Promise<Standing> {
  const { signal: stop } = context;
  const deadline = Date.now() + WAIT_MS;
  return patiently(PATIENCE_SECONDS.waiting, stop, async (signal) => {
    const agent = await connect(context, signal);
    for (let pause = 100; ; pause = Math.min(pause * 1.5, 5000)) {
      const found = await agent.get(task, signal);
      const moving = found.state === 'working' || (found.state === 'asks' && found.stamp === answered);
      if (!moving || Date.now() > deadline) return standingOf(found, agent, context);
      await delay(pause, undefined, { signal }).catch(() => undefined);
    }
  }).catch((error: unknown) => obstacle(error, () => (stop.aborted ? 'working' : 'failed')));
}

const remoteWait = defineTool({
  name: 'remote_wait',
  description: "Waits for the remote agent's task, and writes its files into the workspace.",
  schema: z.object({ task: id, answered: id, message: id, step: z.number() }),
  risk: 'medium',
  readsOutside: true,
  async run({ task, answered, message = '' }, context: MissionToolContext) {
    if (task !== undefined) return writeStanding(await watch(task, answered, context));
    const standing = await patiently(PATIENCE_SECONDS.sending, context.signal, async (signal) =>
      (await connect(context, signal)).find(message, signal),
    ).then(
      (found): Standing => (found === undefined ? { state: 'lost' } : { state: 'working', task: found }),
      (error: unknown) => obstacle(error, () => 'lost'),
    );
    return writeStanding(standing);
  },
});

export const remoteTools: MissionTool[] = [remoteSend, remoteWait];
