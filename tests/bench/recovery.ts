// How long a mission takes from kill -9 of a process until it is delivered, with a model that answers at once.
import { MusterlogClient } from '#client';
import { startScriptedModel } from '#scripted-model';
import { startStack } from '#testing';
import { finish, roleOf, use, WELL_BEHAVED } from '../e2e/rig/scripts.ts';

const VICTIMS = [
  'nothing',
  'gateway',
  'leader',
  'worker',
  'verifier',
  'memory',
  'nats',
  'mongodb',
  'temporal',
];
const RUNS = 3;

export default async function recovery() {
  let strike: (role: string) => void;
  const model = await startScriptedModel({
    script(request) {
      const role = roleOf(request);
      strike(role);
      if (role !== 'leader' || request.step === 0) return WELL_BEHAVED[role](request);
      // The sleep makes Temporal a part of every run.
      return request.step === 1 ? use('sleep', { seconds: 0.2, reason: 'A pause.' }) : finish();
    },
  });
  const stack = await startStack({ env: model.env() });
  const { missions } = new MusterlogClient(stack);

  async function secondsAfterKilling(victim: string) {
    const target = (await stack.ps()).find(({ name }) => name === victim);
    const during = victim === 'leader' || victim === 'verifier' ? victim : 'worker';
    let killedAt = 0;
    strike = (role) => {
      if (role !== during || killedAt) return;
      killedAt = performance.now();
      if (target) process.kill(target.pid, 'SIGKILL');
    };
    const { id } = await missions.start({ goal: 'Survive.', approvePlans: true });
    const { status, reason } = await missions.wait(id);
    if (status !== 'delivered') throw new Error(`The mission is ${status}: ${reason}`);
    return (performance.now() - killedAt) / 1000;
  }

  try {
    console.log(`\nFrom kill -9 until the client sees the mission delivered, scripted model; ${RUNS} runs`);
    const times = new Map(VICTIMS.map((victim) => [victim, [] as number[]]));
    for (let run = 0; run < RUNS; run += 1)
      for (const [victim, seconds] of times) seconds.push(await secondsAfterKilling(victim));
    for (const [victim, seconds] of times)
      console.log(
        `  ${victim.padEnd(10)} ${Math.min(...seconds).toFixed(1)} to ${Math.max(...seconds).toFixed(1)} s`,
      );
  } finally {
    await stack.stop();
    await model.close();
  }
}
