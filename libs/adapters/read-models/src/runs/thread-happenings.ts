import { shorten, type Actor, type ThreadEvent, type ToolCall } from '#domain';
import type { ThreadDocument } from '../documents.js';
import { ENGINE, type Happening } from './documents.js';

/** The arguments that say most about a call, best first. */
const TELLING = [
  'command',
  'pattern',
  'query',
  'path',
  'url',
  'name',
  'question',
  'to',
  'task',
  'target',
  'verdict',
];
const BAD_ENDS: Partial<Record<string, string>> = {
  truncated: 'The reply was cut at the output limit',
  refused: 'The model refused to answer',
  invalid: 'The provider disowned the reply',
};

function titleOf(call: ToolCall): string {
  try {
    const given = JSON.parse(call.arguments) as Record<string, unknown>;
    const telling = TELLING.map((name) => given[name]).find((value) => typeof value === 'string');
    return shorten(`${call.name} ${telling?.slice(0, 1000) ?? ''}`.replace(/\s+/g, ' ').trim(), 200);
  } catch {
    return shorten(call.name, 200);
  }
}

/** `thread` is as it stands after the event. Its `calls` are those of its latest reply. */
export function threadHappenings(event: ThreadEvent, thread: ThreadDocument): Happening[] {
  const from: Actor = { kind: 'agent', id: thread.agent, thread: thread.id };
  const error = (title: string, text?: string): Happening => ({
    ...{ kind: 'error', from: ENGINE, ok: false },
    ...{ title, text },
  });
  switch (event.type) {
    case 'mailReceived':
      // A message from anyone else is in the feed already, from when it was sent.
      return event.mail.from.kind === 'engine'
        ? [{ kind: 'briefing', from: ENGINE, text: event.mail.text }]
        : [];
    case 'memoryRecalled':
      return event.text ? [{ kind: 'briefing', from: ENGINE, title: 'From memory', text: event.text }] : [];
    case 'callAnswered': {
      const { thinking, text, toolCalls, end } = event.reply;
      const said: Happening[] = [
        { kind: 'thinking', from, text: thinking },
        { kind: 'reply', from, text },
      ];
      const badEnd = BAD_ENDS[end];
      return [
        ...said.filter((part) => part.text?.trim()),
        ...(badEnd ? [error(badEnd)] : []),
        ...toolCalls.map((call, index): Happening => ({
          ...{ kind: 'toolCall', from, tool: call.name, call: thread.calls?.[index]?.id },
          ...{ title: titleOf(call), text: call.arguments },
        })),
      ];
    }
    case 'toolFinished': {
      const { key, output, isError } = event.outcome;
      const call = thread.calls?.[Number(key.split('.').at(-1)) - 1];
      return [{ kind: 'toolResult', from, tool: call?.tool, call: call?.id, ok: !isError, text: output }];
    }
    case 'callFailed':
      return [error('A model call did not finish', event.failure.message)];
    case 'turnEnded':
      return event.outcome.kind === 'fault' ? [error('The turn ended in a fault', event.outcome.reason)] : [];
    case 'compacted':
      return [{ kind: 'briefing', from: ENGINE, title: 'The conversation was compacted', text: event.text }];
    default:
      return [];
  }
}
