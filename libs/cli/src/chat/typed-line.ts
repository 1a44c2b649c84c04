import { homedir } from 'node:os';
import type { ConversationEntry } from '#client';
import { UsageError } from '../failures.js';

export type Asked = Pick<ConversationEntry, 'number' | 'choices'>;

export interface Speech {
  text: string;
  replyTo?: number;
  choice?: string;
}

/** What a line asks for. */
export type Wish =
  | ({ type: 'say' } & Speech)
  | { type: 'reply'; entry: number; text: string }
  | { type: 'attach'; file: string }
  | { type: 'save'; entry?: number; folder?: string }
  | { type: 'history'; count: number }
  | { type: 'detach' | 'help' }
  | { type: 'quit' };

export const TERMINAL_HELP = `In this terminal:
  /attach FILE          send a file with your next message; /detach takes it back
  /save [N] [FOLDER]    save the files of the latest result, or of entry N
  /reply N TEXT         answer entry N, with a choice or in your own words
  /say TEXT             talk to the lead while a decision is open
  /history [COUNT]      show earlier entries
  /quit                 leave; missions go on`;

/** Where a choice is itself a number, a typed number must not stand for another. */
export const isNumbered = ({ choices }: Asked): boolean => !choices.some(({ label }) => /^\d+$/.test(label));

/** A choice by its name or number, or else the words as they are. */
export function answerTo(asked: Asked, text: string): Speech {
  const { number: replyTo, choices } = asked;
  const typed = text.trim().normalize().toLowerCase();
  const counted = isNumbered(asked) ? /^(\d+)[.)]?$/.exec(typed)?.[1] : undefined;
  const chosen =
    counted === undefined
      ? choices.find(({ label }) => label.normalize().toLowerCase() === typed)
      : choices[Number(counted) - 1];
  if (chosen) return { text: '', replyTo, choice: chosen.id };
  // A slip of the finger is no comment on a plan. It may well be the answer to a question.
  if (counted !== undefined && choices.some(({ id }) => id === 'approve'))
    throw new UsageError(`There is no choice ${counted}. Pick one from 1 to ${choices.length}.`);
  return { text, replyTo };
}

/** As a person types it, or as a terminal does for a file that is dropped on it. */
export function pathIn(typed: string): string {
  const quoted = /^(['"])(.*)\1$/s.exec(typed)?.[2]?.replaceAll("'\\''", "'");
  return (quoted ?? typed.replace(/\\(\W)/g, '$1')).replace(/^~(?=\/|$)/, () => homedir());
}

function misused(usage: string): never {
  throw new UsageError(`Write it as: ${usage}`);
}

/** Plain words go to `asked`, the decision that the person had before them. */
export function wishIn(line: string, asked?: Asked): Wish {
  const [, name, rest = ''] = /^[/／]([a-z]+)(?:\s+(.*))?$/is.exec(line.trim()) ?? [];
  const [, number, after = ''] = /^\[?(\d{1,9})\]?(?:\s+(.*))?$/s.exec(rest) ?? [];
  switch (name?.toLowerCase()) {
    case undefined:
      return { type: 'say', ...(asked && line.trim() !== '' ? answerTo(asked, line) : { text: line }) };
    case 'say':
      return rest ? { type: 'say', text: rest } : misused('/say TEXT');
    case 'reply':
      return after ? { type: 'reply', entry: Number(number), text: after } : misused('/reply N TEXT');
    case 'attach':
      return rest ? { type: 'attach', file: pathIn(rest) } : misused('/attach FILE');
    case 'save':
      return number === undefined
        ? { type: 'save', folder: pathIn(rest) || undefined }
        : { type: 'save', entry: Number(number), folder: pathIn(after) || undefined };
    case 'history':
      if (rest !== '' && !(Number(number) > 0 && after === '')) misused('/history 50');
      return { type: 'history', count: Number(number ?? 50) };
    case 'detach':
      return { type: 'detach' };
    case 'help':
      return { type: 'help' };
    case 'quit':
    case 'exit':
      return { type: 'quit' };
    default:
      return { type: 'say', text: line };
  }
}
