import { setTimeout as sleep } from 'node:timers/promises';
import { hasEnded, isHeld, RefusalError, type Mission, type Missions } from '#client';
import type { Output } from '../output.js';
import { safeText } from '../text/safe-text.js';
import { MissionFeed } from './mission-feed.js';
import { Narrator, type Line } from './narrator.js';

export interface View {
  show(mission: Mission, news: Line[]): void;
  /** Clears the way for a prompt, or for the end. */
  hide(): void;
}

/** A busy mission changes many times a second, and each look costs the gateway two queries. */
const LOOK_EVERY_MS = 200;

function plainView(stream: NodeJS.WriteStream): View {
  return {
    show(_mission, news) {
      for (const { text } of news) stream.write(`${safeText(text)}\n`);
    },
    hide: () => undefined,
  };
}

/** What a held mission needs first. It changes once that has been settled. */
function needOf(mission: Mission): string | undefined {
  return isHeld(mission) ? (mission.requests[0]?.id ?? mission.waitingFor ?? mission.status) : undefined;
}

/** Asks for what the mission needs, and takes the prompt away if that is settled somewhere else. */
async function settle(
  out: Output,
  missions: Missions,
  mission: Mission,
  feed: MissionFeed,
  signal: AbortSignal,
): Promise<void> {
  const { Asking } = await import('./ask-person.js');
  const withdrawal = new AbortController();
  const where = { output: out.progress, signal: AbortSignal.any([signal, withdrawal.signal]) };
  const asking = new Asking(missions, mission, where).ask();
  try {
    for (;;) {
      const deed = await Promise.race([asking, feed.changed()]);
      if (deed) {
        await deed();
        return;
      }
      feed.take();
      if (needOf(await missions.get(mission.id, { signal })) !== needOf(mission)) break;
    }
  } catch (error) {
    if (!(error instanceof RefusalError)) throw error;
    out.note(error.message);
    return;
  } finally {
    withdrawal.abort();
    await asking.catch(() => undefined);
  }
  out.note('That was settled elsewhere.');
}

/** Shows a mission until it ends or, where there is nobody to ask, until it is held. Gives its last state. */
export async function followMission(
  out: Output,
  missions: Missions,
  id: string,
  options: { fromStart?: boolean; signal: AbortSignal },
): Promise<Mission> {
  const finished = new AbortController();
  const signal = AbortSignal.any([options.signal, finished.signal]);
  const { interactive, progress } = out;
  const view = interactive
    ? new (await import('./live-view.js')).LiveView(progress, () => missions.liveThreads(id, { signal }))
    : plainView(progress);
  try {
    const narrator = new Narrator(missions, id, signal);
    let mission = await missions.get(id, { signal });
    if (!options.fromStart) await narrator.skipTo(mission.cursor);
    let feed: MissionFeed | undefined;
    for (;;) {
      view.show(mission, await narrator.news(mission));
      if (hasEnded(mission) || (isHeld(mission) && !interactive)) return mission;
      feed ??= new MissionFeed(missions, id, signal);
      let latest: Mission | undefined;
      if (isHeld(mission)) {
        view.hide();
        await settle(out, missions, mission, feed, signal);
      } else {
        await Promise.all([feed.changed(), sleep(LOOK_EVERY_MS)]);
        latest = feed.take();
      }
      // The feed can lag behind this command's own answers, so nothing is decided on its word alone.
      mission = latest && !isHeld(latest) && !hasEnded(latest) ? latest : await missions.get(id, { signal });
    }
  } finally {
    view.hide();
    finished.abort();
  }
}
