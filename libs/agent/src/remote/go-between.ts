import type { ModelRequest, Models } from '#core';
import { isRemote, shorten, type Reply } from '#domain';
import { paragraphs, section } from '../briefing/markdown.js';
import { dealingsIn, messageId, type Dealings, type Standing } from './dealings.js';

type Move = { tool: string; args: object } | { text: string };

function message({ standing, sent, unsent, brief }: Dealings, thread: string, place: number): Move {
  // A fork leaves the original's task to the original.
  const own = sent?.id === messageId(thread, sent?.place ?? 0);
  const task = own && standing?.state === 'asks' ? standing.task : undefined;
  const earlier = (state: Standing['state']) => (standing?.state === state && standing.task) || undefined;
  // A new task carries the brief again, since an agent need remember nothing between tasks.
  const repeated = task === undefined && !unsent.includes(brief) && section('The brief, again', brief);
  const args = { id: messageId(thread, place), text: paragraphs(...unsent, repeated), task };
  const links = own && { context: standing?.context, after: earlier('done'), abandons: earlier('failed') };
  return { tool: 'remote_send', args: { ...args, ...links } };
}

function nextMove({ transcript, tools, cacheKey: thread }: ModelRequest): Move {
  const now = dealingsIn(transcript);
  const { standing, sent } = now;
  const step = transcript.length;
  if (!standing) return message(now, thread, step);
  const { state, task, answered, text = '' } = standing;
  // The step's number keeps a long wait from passing for a loop.
  if (state === 'working') return { tool: 'remote_wait', args: { task, answered, step } };
  if (state === 'unsure') return { tool: 'remote_wait', args: { message: sent?.id, step } };
  // An obstacle is reported first, so a message goes out again only because somebody has decided so.
  if (state === 'done' ? now.unsent.length > 0 : now.answered) return message(now, thread, step);

  const said = {
    done: text || 'The remote agent finished without a word.',
    asks: `The remote agent asks what follows. Answer in the note of a retry, or ask the user first.\n\n${text}`,
    failed: `The remote agent did not finish. ${text}`,
    unsent: `The remote agent was not given the task. ${text}`,
    lost: `The remote agent may or may not have been given the task, so it was not sent again. A retry sends it. ${text}`,
  }[state];
  // A consultant has no tool with which to hand in.
  if (now.refused || !tools.some(({ name }) => name === 'submit_work')) return { text: said };
  return state === 'done'
    ? { tool: 'submit_work', args: { summary: said } }
    : { tool: 'report_blocked', args: { reason: shorten(said, 9000) } };
}

function replyTo(request: ModelRequest): Reply {
  const move = nextMove(request);
  const reply = { text: '', thinking: '', toolCalls: [], end: 'complete' as const };
  if ('text' in move) return { ...reply, ...move };
  const id = `remote-${request.transcript.length}`;
  return { ...reply, toolCalls: [{ id, name: move.tool, arguments: JSON.stringify(move.args) }] };
}

const NO_TOKENS = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 };

/**
 * Plays the model of a member that is a remote agent. It is a pure function of the transcript, and all that it does
 * it does by tools: so permissions, approvals, crashes and verification are handled as for any other Worker.
 */
export function withRemoteAgents(models: Models): Models {
  return {
    defaultModel: () => models.defaultModel(),
    problemWith: (model) => models.problemWith(model),
    profile: (model) =>
      isRemote(model)
        ? { ...models.profile(model), contextWindow: 10_000_000, maxOutputTokens: 1, worstRates: null }
        : models.profile(model),
    call: (request, options) =>
      isRemote(request.model)
        ? // Its price is not known, which is not to say that it is free.
          Promise.resolve({
            ok: true,
            reply: replyTo(request),
            usage: NO_TOKENS,
            estimated: false,
            microUsd: null,
          })
        : models.call(request, options),
  };
}
