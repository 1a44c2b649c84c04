import { nextAlarm, standingOf } from '#domain';
import { checkEnding } from './checks/endings.ts';
import { enter } from './machine/virtual-globals.ts';
import { playPerson } from './players/person.ts';
import { World } from './world.ts';

/** Well past any step's time limit, lease and watchdog. */
const STALL_MS = 600_000;
/** Honest agents in calm weather need far fewer to end any of these missions. */
const MOST_COMMITS = 4000;

let current;
process.on('unhandledRejection', (error) => current.caught(error));

/** Faults that strike at any moment. Most come while something is going on. */
async function storm(world) {
  const { scheduler, dice, cluster, log } = world;
  while (!world.calm) {
    if (scheduler.now - world.lastCommitAt > 60_000) await world.nextCommit();
    await scheduler.sleep(dice.below(2000));
    if (dice.percent(world.weather.strikes)) cluster.strike();
    if (log.stored.length > 0 && dice.percent(world.weather.faults * 3)) {
      world.reach('old commit');
      log.redeliver(dice.pick(log.stored));
    }
  }
}

/** A mission may be still for long only while it waits for an alarm. The person cures every other wait at once. */
function checkProgress(world) {
  const { mission, scheduler, log, lastCommitAt } = world;
  world.must('G8', log.stored.length < MOST_COMMITS, 'the mission never comes to rest');
  if (scheduler.now - lastCommitAt < STALL_MS) return;
  const { status, reason } = mission ? standingOf(mission) : { status: 'not started' };
  const rests = ['sleeping', 'waiting'].includes(status) && reason;
  if (rests && scheduler.now - (nextAlarm(mission) ?? 0) < STALL_MS) return;
  const guarantee = rests ? 'G7' : 'G5 and G7';
  world.must(
    guarantee,
    false,
    `the mission is ${status}${reason ? ` (${reason})` : ''}, and nothing happens`,
  );
}

/** Runs until nothing is left to happen, which must be soon. */
async function settle(world) {
  const { scheduler } = world;
  const deadline = scheduler.now + 3_600_000;
  await scheduler.run(() => scheduler.now > deadline || world.violations.length > 0);
  world.must('G10', scheduler.now <= deadline, 'the services are still busy an hour after the end');
}

/** Every process is replaced, and sees old commits again. That must change nothing. */
async function restart(world) {
  const { cluster, log, dice, effects } = world;
  const [commits, bill] = [log.stored.length, effects.bill];
  for (const process of cluster.processes) cluster.kill(process);
  for (const stored of [dice.pick(log.stored), dice.pick(log.stored), log.stored.at(-1)])
    log.redeliver(stored);
  await settle(world);
  world.must('G10', log.stored.length === commits && effects.bill === bill, 'a restart revived the mission');
}

/** One run, which depends on nothing but its options. `goesOn`: it does not stop at the first violation. */
export async function simulate({ goesOn = false, ...options }) {
  const world = (current = new World(options));
  const { scheduler, violations } = world;
  enter(world);
  let ended = false;
  world.cluster.start();
  scheduler.after(1, world.storm, () => void storm(world));
  scheduler.after(1, undefined, () => void playPerson(world).then(() => (ended = true)));
  await scheduler.run(() => {
    if (!ended) checkProgress(world);
    return ended || violations.some(({ guarantee }) => !goesOn || /G7|G8/.test(guarantee));
  });
  const writes = [...world.network.writes];
  if (violations.length === 0) {
    world.clearUp();
    await settle(world);
    await restart(world);
    let rebuilt;
    scheduler.after(0, undefined, async () => (rebuilt = await world.readModels.rebuild()));
    await settle(world);
    if (violations.length === 0) checkEnding(world, rebuilt);
  }
  const { log, reached, mission } = world;
  return {
    violations,
    reached,
    writes,
    commits: log.stored.length,
    digest: log.digest(),
    ending: mission?.ended?.outcome,
  };
}
