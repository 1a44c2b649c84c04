import type { ConversationEntry } from '#client';
import { describeActor } from '../text/describe-actor.js';
import { firstFew, indent, lines, localTime, oneLine, wrap } from '../text/layout.js';
import { safeText, spelledOut } from '../text/safe-text.js';
import type { Change } from './transcript.js';
import { isNumbered, type Asked } from './typed-line.js';

const NAMED_FILES = 10;
const SPEAKERS: Partial<Record<ConversationEntry['kind'], string>> = {
  reply: 'Lead',
  stuck: 'Stuck',
  decision: 'Decision',
  result: 'Result',
};

export interface Reader {
  /** The id that the gateway knows them by. */
  me: string;
  width?: number;
}

/** A name from a chat proves nothing, so it never stands without the id. */
function speakerOf({ kind, from, name }: ConversationEntry, me: string): string {
  if (!from) return SPEAKERS[kind] ?? 'Engine';
  if (from.id === me) return 'You';
  return oneLine(name === null ? describeActor(from) : `${from.id} (${oneLine(name, 60)})`);
}

function timeOf(at: string): string {
  const [day, time = ''] = localTime(at).split(' ');
  const today = localTime(new Date().toISOString()).startsWith(day ?? '');
  return `${today ? '' : `${day ?? ''} `}${time.slice(0, 5)}`;
}

export function describeChoices(entry: Asked): string[] {
  return entry.choices.map(
    ({ label }, index) => `${isNumbered(entry) ? `${index + 1})` : '-'} ${oneLine(label)}`,
  );
}

function describeOutput({ output }: ConversationEntry): string | false {
  if (!output?.paths.length) return false;
  const named = firstFew(
    output.paths.map((path) => oneLine(path)),
    NAMED_FILES,
  );
  return `Files: ${named.join(', ')}${output.more > 0 ? `; ${output.more} more are not listed` : ''}`;
}

/** Only its first line starts at the margin, so that no text in it can pass for another entry. */
export function describeEntry(entry: ConversationEntry, { me, width = Infinity }: Reader): string {
  const { number, kind, at, text, replyTo, files, settled } = entry;
  const safe = safeText(text);
  // What a person approves is shown as it is, with nothing dropped or moved.
  const body = kind === 'decision' ? spelledOut(text) : width < Infinity ? wrap(safe, width - 3) : safe;
  return lines(
    `[${number}] ${speakerOf(entry, me)}${replyTo === null ? '' : `, to [${replyTo}]`} · ${timeOf(at)}`,
    indent(
      lines(
        body !== '' && body,
        ...files.map(({ name, problem }) =>
          oneLine(problem === null ? `Attached: ${name}` : `Not kept: ${name}`),
        ),
        describeOutput(entry),
        entry.choices.length > 0 && '\nChoices:',
        ...describeChoices(entry),
        settled && oneLine(settled),
      ),
    ),
  );
}

/** Progress changes too often to be printed, and of any other entry only its settling is news. */
export function describeChange({ entry, before }: Change, reader: Reader): string | undefined {
  if (entry.kind === 'progress') return undefined;
  if (!before) return describeEntry(entry, reader);
  return entry.settled === null || entry.settled === before.settled
    ? undefined
    : `[${entry.number}] ${oneLine(entry.settled)}`;
}
