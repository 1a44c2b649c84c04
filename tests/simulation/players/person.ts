import { commandIdOf, nextAlarm, providerRetries, standingOf } from '#domain';
import { checkReceipt } from '../checks/receipts.ts';
import { person } from '../shared.ts';
import { missionSpec } from './missions.ts';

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
    if (checkReceipt(world, command, envelope.commandId, result)) world.receipts.push({ command, key });
    return;
  }
}

function anyCommand(world) {
  const command = person.anyCommand(world, world.dice);
  for (const field of ['text', 'brief', 'name']) command[field] &&= world.mark(command[field]);
  return command;
}

/** What cures the wait that the mission names. Undefined where it should go on by itself. */
function helpfulCommand(world) {
  const { mission, dice, calm } = world;
  const { status, waitingFor } = standingOf(mission);
  const timed =
    status === 'sleeping'
      ? mission.sleep.until !== null
      : waitingFor === 'provider' && providerRetries(mission).length > 0;
  if (timed || !['paused', 'waiting', 'sleeping'].includes(status)) return undefined;
  return status === 'paused' ? { type: 'resume' } : person.helpfulCommand(world, calm ? undefined : dice);
}

/** Starts the mission, meddles while the weather is bad, and gives it what it says it needs until it has ended. */
export async function playPerson(world) {
  const { dice, scheduler } = world;
  await send(world, { type: 'start', spec: missionSpec(world) });
  for (let followUps = world.plain ? 0 : Number(dice.percent(15)); ;) {
    await scheduler.sleep(dice.between(200, 4000));
    const { mission, weather } = world;
    const help = helpfulCommand(world);
    const alarm = nextAlarm(mission);
    if (mission.ended && followUps-- === 0) return;
    if (mission.ended) await send(world, { type: 'prompt', to: 'leader', text: world.mark('More') });
    else if (mission.cycle > 2 && !mission.stopping) await send(world, { type: 'stop' });
    else if (dice.percent(help ? weather.meddling / 2 : weather.meddling))
      await send(world, anyCommand(world));
    else if (help) await send(world, help);
    else if (alarm !== null && ['sleeping', 'waiting'].includes(standingOf(mission).status))
      await world.nextCommit(Math.max(0, alarm - scheduler.now));
    const earlier = dice.percent(weather.faults * 3) && dice.pick(world.receipts);
    if (!earlier) continue;
    world.reach('repeated command');
    await send(world, earlier.command, earlier.key);
  }
}
