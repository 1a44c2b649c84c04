import { hasEnded, type EventOptions, type MissionEvent, type Missions } from '#client';
import type { Output } from '../output.js';
import { describeEvent } from '../text/describe-history.js';

/** Every event after the cursor, up to the mission's end. An end that a follow-up has undone does not count. */
async function* untilTheEnd(
  missions: Missions,
  id: string,
  { after, ...filter }: EventOptions,
): AsyncIterable<MissionEvent> {
  const over = new AbortController();
  const { signal } = over;
  // The filter may leave out the event that ends it, so the mission's state is watched for that.
  const watching = (async () => {
    for await (const mission of missions.watch(id, { signal })) if (hasEnded(mission)) return;
  })()
    .catch(() => undefined)
    .finally(() => over.abort());
  try {
    for await (const event of missions.watchEvents(id, { ...filter, after, signal })) {
      after = event.cursor;
      yield event;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    over.abort();
    await watching;
  }
  yield* missions.events(id, { ...filter, after });
}

export async function printEvents(
  out: Output,
  missions: Missions,
  id: string,
  options: EventOptions,
  follow = false,
): Promise<void> {
  if (out.json && !follow) out.result(await Array.fromAsync(missions.events(id, options)), '');
  else
    for await (const event of follow ? untilTheEnd(missions, id, options) : missions.events(id, options))
      out.result(event, describeEvent(event));
}
