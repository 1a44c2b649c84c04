import { createInterface } from 'node:readline';
import type { CommandOptions } from '#client';
import { UsageError } from '../failures.js';
import type { Output } from '../output.js';
import { lines } from '../text/layout.js';
import { awaitAnswer } from './await-answer.js';
import type { ChatSession } from './chat-session.js';
import { describeChange } from './describe-entry.js';
import type { Change } from './transcript.js';
import { wishIn } from './typed-line.js';

function describeAnswer({ reader }: ChatSession, change: Change): string | undefined {
  return change.entry.from?.id === reader.me ? undefined : describeChange(change, reader);
}

/** Nothing here takes plain words for a decision, since their writer may never have seen it. */
export function noteOpenChoices(out: Output, { id, open }: ChatSession['transcript']): void {
  for (const { number } of open)
    out.note(`[${number}] waits for you: musterlog chat --conversation ${id} --reply-to ${number} ANSWER`);
}

export async function sayOnce(
  out: Output,
  session: ChatSession,
  text: string,
  { file = [], replyTo, idempotencyKey }: { file?: string[]; replyTo?: number } & CommandOptions,
): Promise<void> {
  const { transcript } = session;
  const speech = replyTo === undefined ? { text } : session.answer(replyTo, text);
  if (file.length > 0 && 'choice' in speech)
    throw new UsageError('A choice takes no file. Send it in a message of its own.');
  for (const one of file) await session.attach(one);
  await session.say(speech, { idempotencyKey });
  const changes = await Array.fromAsync(awaitAnswer(session));
  const changed = new Set(changes.map(({ entry }) => entry.number));
  out.result(
    { conversation: transcript.id, entries: transcript.entries.filter(({ number }) => changed.has(number)) },
    lines(...changes.map((change) => describeAnswer(session, change))),
  );
  noteOpenChoices(out, transcript);
}

/** Each line is answered before the next is read. With --json, each new or changed entry is a line. */
export async function chatByLines(out: Output, session: ChatSession): Promise<void> {
  const { transcript, signal } = session;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity, signal })) {
    if (line.trim() === '') continue;
    const wish = wishIn(line);
    if (wish.type === 'quit') break;
    const told = await session.fulfil(wish);
    if (told) out.note(told);
    if (!['say', 'reply', 'help'].includes(wish.type)) continue;
    for await (const change of awaitAnswer(session))
      out.result({ conversation: transcript.id, ...change.entry }, describeAnswer(session, change) ?? '');
  }
  signal.throwIfAborted();
  if (session.attached.length > 0)
    throw new UsageError('No message followed /attach, so the file was not sent.');
  noteOpenChoices(out, transcript);
}
