import { digest, OUTCOME_UNKNOWN, type ToolCall, type ToolResult, type TranscriptEntry } from '#domain';

/** Only mail that starts with one of these leaves the stack. The engine's other notes are about our own tools. */
export const MARKS = { brief: '[Brief for the remote agent]\n', more: '[Message for the remote agent]\n' };

/** The result of `remote_send` and of `remote_wait`. */
export interface Standing {
  /** `unsent`: it certainly has not taken the message. `unsure`: it may have. `lost`: and no task holds it. */
  state: 'working' | 'asks' | 'done' | 'failed' | 'unsent' | 'unsure' | 'lost';
  task?: string;
  context?: string;
  /** The status that the last message answered, which the agent may go on showing for a moment. */
  answered?: string;
  text?: string;
}

export interface Dealings {
  brief: string;
  /** Mail that the agent has not had. */
  unsent: string[];
  /** The last message's id, and the mail that went into it. */
  sent?: { id: string; place: number; mail: string[] };
  standing?: Standing;
  /** This standing has been handed in or reported. */
  reported: boolean;
  /** And mail has come since. */
  answered: boolean;
  /** The last hand-in was refused, and nothing has come since. */
  refused: boolean;
}

/** A fork copies its threads, and this tells the messages that it sent itself from the original's. */
export const messageId = (thread: string, place: number): string =>
  `musterlog-${digest(32, thread, `${place}`)}`;

/** A line of JSON, then the text as it is, which the log may mask and the loop may add to. */
export const writeStanding = ({ text = '', ...rest }: Standing): string => `${JSON.stringify(rest)}\n${text}`;

function readStanding(output: string): Standing {
  const end = output.indexOf('\n');
  return { ...(JSON.parse(output.slice(0, end)) as Standing), text: output.slice(end + 1).trim() };
}

function standingIn(
  { output, isError }: ToolResult,
  call: ToolCall,
  before?: Standing,
): Standing | undefined {
  if (!isError) return { ...before, answered: undefined, ...readStanding(output) };
  const sending = call.name === 'remote_send';
  if (output === OUTCOME_UNKNOWN) return sending ? { ...before, state: 'unsure' } : before;
  // The turn was ended before the call.
  if (output.startsWith('Not run')) return undefined;
  return { ...before, state: sending ? 'unsent' : 'failed', text: output };
}

function takeResult(now: Dealings, call: ToolCall, result: ToolResult, place: number): void {
  if (!call.name.startsWith('remote_')) {
    now.refused = result.isError;
    now.reported ||= !result.isError;
    return;
  }
  const standing = standingIn(result, call, now.standing);
  if (!standing) return;
  if (call.name === 'remote_send') {
    const { id } = JSON.parse(call.arguments) as { id: string };
    now.sent = { id, place, mail: now.unsent.splice(0) };
  }
  if (standing.state === 'unsent' || standing.state === 'lost') now.unsent.unshift(...(now.sent?.mail ?? []));
  Object.assign(now, { standing, reported: false, answered: false, refused: false });
}

/** All that has passed between a thread and its remote agent is in its transcript, so any runner can go on. */
export function dealingsIn(transcript: readonly TranscriptEntry[]): Dealings {
  const now: Dealings = { brief: '', unsent: [], reported: false, answered: false, refused: false };
  for (const [index, entry] of transcript.entries()) {
    const asked = transcript[index - 1];
    if (entry.kind === 'user') {
      const mark = Object.values(MARKS).find((one) => entry.text.startsWith(one));
      now.refused = false;
      if (mark === undefined) continue;
      now.unsent.push(entry.text.slice(mark.length));
      now.answered = now.reported;
      if (mark === MARKS.brief) now.brief = entry.text.slice(mark.length);
    } else if (entry.kind === 'results' && asked?.kind === 'reply') {
      const [[call], [result]] = [asked.reply.toolCalls, entry.results];
      if (call && result) takeResult(now, call, result, index - 1);
    }
  }
  return now;
}
