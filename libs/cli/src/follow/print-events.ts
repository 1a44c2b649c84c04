import { hasEnded, type MissionEvent, type Missions } from '#client';
import type { Output } from '../output.js';
import { localTime, oneLine } from '../text/layout.js';

export interface EventsOptions {
  follow?: boolean;
  after?: string;
  type?: string[];
}

function describeEvent({ at, type, actor, data }: MissionEvent): string {
  return `${localTime(at)}  ${actor.id.padEnd(10)} ${type.padEnd(18)} ${oneLine(JSON.stringify(data), 160)}`;
}

/** Every event after the cursor, up to the mission's end. An end that a follow-up has undone does not count. */
async function* untilTheEnd(missions: Missions, id: string, after?: string): AsyncIterable<MissionEvent> {
  while (!hasEnded(await missions.get(id))) {
    for await (const event of missions.watchEvents(id, { after })) {
      after = event.cursor;
      yield event;
      if (event.type === 'missionEnded') break;
    }
  }
  yield* missions.events(id, { after });
}

export async function printEvents(
  out: Output,
  missions: Missions,
  id: string,
  { follow, after, type: types }: EventsOptions,
): Promise<void> {
  if (out.json && !follow) {
    out.result(await Array.fromAsync(missions.events(id, { after, types })), '');
    return;
  }
  for await (const event of follow
    ? untilTheEnd(missions, id, after)
    : missions.events(id, { after, types })) {
    if (types?.includes(event.type) ?? true) out.result(event, describeEvent(event));
  }
}
