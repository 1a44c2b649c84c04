import { channelName } from '../../ui/format';
import type { Entry } from './documents';

export interface Step {
  entry: Entry;
  /** A tool call's result, once it has come. */
  result?: Entry;
}

export type Row = { key: string } & ({ entry: Entry; steps?: undefined } | { steps: Step[] });

const ROUTINE: Entry['kind'][] = ['thinking', 'toolCall', 'toolResult', 'briefing'];
const MOST_STEPS = 40;

/** Pairs each tool call with its result, and gathers the routine between two messages into one row. */
export function rowsOf(entries: Entry[]): Row[] {
  const rows: Row[] = [];
  const calls = new Map<string | null, Step>();
  for (const entry of entries) {
    const call = entry.kind === 'toolResult' ? calls.get(entry.call) : undefined;
    if (call) {
      call.result = entry;
    } else if (ROUTINE.includes(entry.kind)) {
      const step = { entry };
      const steps = rows.at(-1)?.steps;
      if (entry.kind === 'toolCall') calls.set(entry.call, step);
      if (steps && steps.length < MOST_STEPS) steps.push(step);
      else rows.push({ key: entry.id, steps: [step] });
    } else {
      rows.push({ key: entry.id, entry });
    }
  }
  return rows;
}

/** Who or what a message came from. A person who wrote through anything but this console did so by a channel. */
export function originOf({ kind, id, channel }: Entry['from']): string {
  if (channel === 'webhook') return `webhook ${id}`;
  if (kind !== 'person' || !channel || channel === 'console') return kind;
  if (channel === 'agent') return 'outside agent';
  return `${channel === 'mcp' || channel === 'a2a' ? 'outside agent' : 'person'}, by ${channelName(channel)}`;
}
