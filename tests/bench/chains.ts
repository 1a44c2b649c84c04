// Two chains of tasks, of 1 s + 4 s and 4 s + 1 s. With no barrier they take 5 s; with one between stages, 8 s.
import { MusterlogClient } from '#client';
import { startScriptedModel } from '#scripted-model';
import { startStack } from '#testing';
import { planning, roleOf, submit, task, taskOf, WELL_BEHAVED } from '../e2e/rig/scripts.ts';

const CHAINS = [
  { a1: 1000, a2: 4000 },
  { b1: 4000, b2: 1000 },
];
const IDEAL_MS = 5000;
const RUNS = 5;

const delays = Object.assign({}, ...CHAINS);
const leader = planning(
  ...CHAINS.map(Object.keys).flatMap(([first, second]) => [
    task(first),
    task(second, { dependsOn: [first] }),
  ]),
);

function script(request) {
  if (request.model === 'bare') return { text: 'Done.', delayMs: Number(request.firstMessage) };
  const role = roleOf(request);
  if (role === 'worker') return { ...submit(), delayMs: delays[taskOf(request)] };
  return (role === 'leader' && leader(request)) || WELL_BEHAVED[role](request);
}

async function mission(client: MusterlogClient) {
  const { id } = await client.missions.start({ goal: 'Run both chains.', approvePlans: true });
  const { status, reason } = await client.missions.wait(id);
  if (status !== 'delivered') throw new Error(`The mission is ${status}: ${reason}`);
}

/** The same calls in the same order, with nothing stored or checked: the floor for any runtime. */
async function bareLoop(env: Record<string, string>) {
  async function calls(...delaysMs: number[]) {
    for (const delay of delaysMs) {
      const response = await fetch(`${env.MUSTERLOG_COMPATIBLE_BASE_URL}/chat/completions`, {
        method: 'POST',
        headers: {
          authorization: `Bearer ${env.MUSTERLOG_COMPATIBLE_API_KEY}`,
          'content-type': 'application/json',
        },
        body: JSON.stringify({
          model: 'bare',
          stream: true,
          messages: [{ role: 'user', content: String(delay) }],
        }),
      });
      const body = await response.text();
      if (!response.ok) throw new Error(body);
    }
  }
  await calls(0);
  await Promise.all(CHAINS.map((chain) => calls(...Object.values(chain).flatMap((delay) => [delay, 0, 0]))));
  await calls(0, 0, 0);
}

export default async function chains() {
  const model = await startScriptedModel({ script });
  const env = model.env('compatible');
  const stack = await startStack({ env });
  const client = new MusterlogClient(stack);
  const contestants = { Musterlog: () => mission(client), 'Bare fetch loop': () => bareLoop(env) };
  try {
    console.log(
      `\nTwo chains, scripted model, ideal ${IDEAL_MS} ms; median of ${RUNS} runs after one to warm up`,
    );
    for (const [name, run] of Object.entries(contestants)) {
      await run();
      const before = model.requests.length;
      const times = [];
      for (let count = 0; count < RUNS; count += 1) {
        const start = performance.now();
        await run();
        times.push(Math.round(performance.now() - start));
      }
      const median = times.sort((a, b) => a - b)[Math.floor(RUNS / 2)];
      const calls = (model.requests.length - before) / RUNS;
      console.log(
        `  ${name.padEnd(16)} wall ÷ ideal ${(median / IDEAL_MS).toFixed(3)}  (${times[0]} to ${times.at(-1)} ms, ${calls} calls)`,
      );
    }
  } finally {
    await stack.stop();
    await model.close();
  }
}
