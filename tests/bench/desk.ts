// How long a message at the front desk waits for its acknowledgement, while 50 missions run on a slow model.
import { setTimeout as delay } from 'node:timers/promises';
import { MusterlogClient } from '#client';
import { startScriptedModel } from '#scripted-model';
import { startStack } from '#testing';
import { planning, roleOf, task, use, WELL_BEHAVED } from '../e2e/rig/scripts.ts';

const MISSIONS = 50;
const CALL_MS = 5000;
const MESSAGES = 1000;
const CONVERSATIONS = 25;
const APART_MS = 50;

const leader = planning(task('a'), task('b'), task('c'));

function script(request) {
  const role = roleOf(request);
  const reply =
    (role === 'desk' && { text: 'Noted.' }) ||
    (role === 'leader' && leader(request)) ||
    (role === 'worker' &&
      request.step < 2 &&
      use('write_whiteboard', { name: `step-${request.step}`, text: 'A note.', append: true })) ||
    WELL_BEHAVED[role](request);
  return { ...reply, delayMs: CALL_MS };
}

/** Messages leave on a fixed beat, whether or not the earlier ones were acknowledged. */
async function measure(name: string, send: (index: number) => Promise<unknown>) {
  const begun = performance.now();
  const times = await Promise.all(
    Array.from({ length: MESSAGES }, async (_, index) => {
      const due = begun + index * APART_MS;
      await delay(Math.max(0, due - performance.now()));
      await send(index);
      return performance.now() - due;
    }),
  );
  const at = (share: number) => times.sort((a, b) => a - b)[Math.ceil(share * MESSAGES) - 1].toFixed(0);
  console.log(`  ${name.padEnd(18)} median ${at(0.5)} ms, p99 ${at(0.99)} ms, worst ${at(1)} ms`);
}

export default async function desk() {
  const model = await startScriptedModel({ script });
  const stack = await startStack({
    env: { ...model.env('anthropic'), MUSTERLOG_PROVIDER_CONCURRENCY: '256', MUSTERLOG_SLOTS: '256' },
  });
  const client = new MusterlogClient(stack);
  const over = new AbortController();
  let delivered = 0;
  async function keepOneRunning(place: number) {
    await delay((place * CALL_MS) / MISSIONS);
    while (!over.signal.aborted) {
      const { id } = await client.missions.start({ goal: 'Keep busy.', approvePlans: true });
      const { status, reason } = await client.missions.wait(id);
      if (status !== 'delivered') throw new Error(`A mission is ${status}: ${reason}`);
      delivered += 1;
    }
  }
  try {
    const running = Promise.all(Array.from({ length: MISSIONS }, (_, place) => keepOneRunning(place)));
    const conversations = await Promise.all(
      Array.from({ length: CONVERSATIONS }, () => client.conversations.open()),
    );
    await delay(2 * CALL_MS);
    console.log(
      `\n${MESSAGES} messages to ${CONVERSATIONS} conversations, ${1000 / APART_MS} a second, beside ${MISSIONS} missions; scripted model, ${CALL_MS} ms a call`,
    );
    await measure('Acknowledgement', (index) =>
      client.conversations.say(conversations[index % CONVERSATIONS].id, `Message ${index}`),
    );
    await measure('Bare /healthz', () => fetch(`${stack.url}/healthz`).then((response) => response.text()));
    over.abort();
    await running;
    const stored = await Promise.all(
      conversations.map(({ id }) => client.conversations.entries(id, { last: 1000 })),
    );
    console.log(
      `  ${stored.flat().filter(({ kind }) => kind === 'said').length} messages stored, ${delivered} missions delivered, ${model.requests.length} model calls`,
    );
  } finally {
    await stack.stop();
    await model.close();
  }
}
