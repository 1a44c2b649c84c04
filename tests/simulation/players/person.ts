import { commandIdOf, nextAlarm, standingOf } from '#domain';
import { missionSpec } from './missions.ts';
import { anyAddress } from './wayward-calls.ts';

export const MISSION = 'm-1';
const ADMIN = { kind: 'person', id: 'admin' };
const PATIENCE_MS = 30_000;

/** Sends a command through any gateway, and again under the same key until it has an answer. */
async function send(world, command, key = `key-${world.serial()}`) {
  const { scheduler, cluster, dice } = world;
  const envelope = { actor: ADMIN, commandId: commandIdOf(ADMIN, key) };
  world.effects.personSent(command, envelope.commandId);
  for (;;) {
    const gateway = dice.pick(cluster.processes.filter(({ service }) => service === 'gateway'));
    const result = await new Promise((resolve) => {
      scheduler.after(gateway ? PATIENCE_MS : 1000, undefined, resolve);
      if (!gateway) return;
      scheduler.after(1, gateway, () => {
        gateway.post.send(MISSION, command, envelope).then(resolve, (error) => resolve(world.caught(error)));
      });
    });
    if (!result) continue;
    world.trace(`${command.type}: ${result.ok ? 'acknowledged' : result.refusal.message}`);
    if (result.ok) world.acknowledged({ command, key, commandId: envelope.commandId }, result);
    return;
  }
}

function anySettings(dice) {
  return dice.pick([
    { criteria: ['Fast', 'Small'].slice(dice.below(3)) },
    { qualitySignals: ['Be brief'] },
    { budgetTokens: dice.pick([60_000, 500_000]) },
    { budgetUsd: dice.pick([0.1, 2]) },
    { limits: { membersAtOnce: dice.between(1, 3), retries: dice.below(3) } },
  ]);
}

function anyCommand(world) {
  const { dice, mission } = world;
  const task = dice.pick([undefined, ...mission.tasks.keys()]);
  return dice.weighted([
    [
      24,
      () => ({
        type: 'prompt',
        to: anyAddress(world),
        text: world.mark('Hello'),
        interrupt: dice.percent(30),
      }),
    ],
    [12, () => ({ type: 'override', task, verdict: dice.pick(['pass', 'fail']), note: 'I looked' })],
    [8, () => ({ type: 'changeSettings', settings: anySettings(dice) })],
    [6, () => ({ type: 'pause' })],
    [4, () => ({ type: 'changeLead', agent: dice.pick(['lead', 'deputy', 'ann', 'val']) })],
    [6, () => ({ type: 'abort', target: anyAddress(world) })],
    [4, () => ({ type: 'kill', target: anyAddress(world) })],
    [3, () => ({ type: 'spawn', brief: world.mark('Look into it') })],
    [2, () => ({ type: 'signal', name: world.mark('push') })],
    [3, () => ({ type: 'stop' })],
  ]);
}

/** What cures the wait that the mission names. Undefined where it needs nobody. */
function helpfulCommand({ mission, dice, calm }) {
  const { status, waitingFor } = standingOf(mission);
  if (status === 'paused') return { type: 'resume' };
  if (status === 'sleeping') return mission.sleep.until === null ? { type: 'resume' } : undefined;
  if (status !== 'waiting') return undefined;
  const request = dice.pick(mission.requests.values());
  if (request?.kind === 'plan' || request?.kind === 'action') {
    const comment = dice.pick(['No', 'No', 'No', undefined]);
    return !calm && dice.percent(20)
      ? { type: 'reject', request: request.id, comment }
      : { type: 'approve', request: request.id };
  }
  if (request) return { type: 'answer', request: request.id, text: 'Go on' };
  if (waitingFor === 'provider' && nextAlarm(mission) !== null && dice.percent(50)) return undefined;
  if (waitingFor !== 'budget') return { type: 'resume' };
  const { tokens, microUsd } = mission.spec.budget;
  return { type: 'changeSettings', settings: { budgetTokens: tokens * 2, budgetUsd: microUsd / 5e5 } };
}

/** Starts the mission, meddles while the weather is bad, and gives it what it says it needs until it has ended. */
export async function playPerson(world) {
  const { dice, scheduler } = world;
  await send(world, { type: 'start', spec: missionSpec(world) });
  for (let followUps = world.plain ? 0 : Number(dice.percent(15)); ;) {
    await scheduler.sleep(dice.between(200, 6000));
    const { mission, weather } = world;
    const help = helpfulCommand(world);
    const alarm = nextAlarm(mission);
    if (mission.ended && followUps-- === 0) return;
    if (mission.ended) await send(world, { type: 'prompt', to: 'leader', text: world.mark('More') });
    else if (mission.cycle > 2 && !mission.stopping) await send(world, { type: 'stop' });
    else if (dice.percent(weather.meddling)) await send(world, anyCommand(world));
    else if (help) await send(world, help);
    else if (alarm !== null && ['sleeping', 'waiting'].includes(standingOf(mission).status))
      await world.nextCommit(Math.max(0, alarm - scheduler.now));
    const earlier = dice.percent(weather.faults * 3) && dice.pick(world.receipts);
    if (!earlier) continue;
    world.reach('repeated command');
    await send(world, earlier.command, earlier.key);
  }
}
