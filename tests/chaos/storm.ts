import { setTimeout as delay } from 'node:timers/promises';
import type { Arena } from './arena.ts';
import type { Fault } from './faults.ts';
import type { Asked } from './model-witness.ts';

/** After the last fault. It is above the minute after which a workflow makes good what was missed. */
const QUIET_MS = 120_000;

const AIM_MS = 2500;
const RUNNERS = ['leader', 'worker', 'verifier'];

export type Struck = Fault & { inFlight: number };

/** Spreads the missions' starts over the faults, and waits until all have ended or nothing moves any more. */
export async function storm(arena: Arena, missions: number, faults: Fault[], tell: (fault: Struck) => void) {
  const { people, open, saboteur, model } = arena;
  const inFlight = () => [...open.keys()].filter(({ id }) => id !== undefined).length;
  const beginUpTo = (count: number) => {
    while (people.length < count) void arena.begin(people.length);
  };
  async function whileMoving(waits: () => boolean) {
    const progress = () => `${model.asked.length} ${open.size}`;
    for (
      let [last, since] = [progress(), Date.now()];
      waits() && Date.now() - since < QUIET_MS;
      await delay(50)
    )
      if (last !== progress()) [last, since] = [progress(), Date.now()];
  }

  /** Earlier faults may have brought all to a halt. The next falls just after a model call of its victim, if one comes. */
  async function aimAt(victim: string, index: number) {
    const before = model.asked.length;
    const isIts = ({ step }: Asked) => !RUNNERS.includes(victim) || step.includes(victim);
    for (const end = Date.now() + AIM_MS; Date.now() < end; await delay(5))
      if (model.asked.slice(before).some(isIts)) return delay(500 * arena.draw('aim', index) ** 3);
  }

  for (const [index, fault] of faults.entries()) {
    beginUpTo(Math.ceil((missions * (index + 1)) / faults.length));
    await delay(fault.afterMs);
    // A fault on an idle stack would show nothing, so more missions than were asked for may be run.
    await whileMoving(() => {
      if (open.size === 0) beginUpTo(people.length + 1);
      return inFlight() === 0;
    });
    await aimAt(fault.victim, index);
    await saboteur.strike(fault);
    tell({ ...fault, inFlight: inFlight() });
  }
  beginUpTo(missions);
  await saboteur.allThawed();
  await whileMoving(() => open.size > 0);
}
