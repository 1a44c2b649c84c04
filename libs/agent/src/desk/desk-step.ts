import { setTimeout as delay } from 'node:timers/promises';
import {
  accepted,
  DeskActions,
  ENGINE,
  loadDirectory,
  type DeskDependencies,
  type ModelRequest,
  type ModelResult,
} from '#core';
import {
  conversationRef,
  DESK_BOUNDS,
  known,
  NOTHING,
  Refusal,
  saidIn,
  shorten,
  specIn,
  standingLine,
  type Amount,
  type Conversation,
  type ConversationCommand,
  type DeskCallEnd,
  type DeskPayer,
  type DeskReply,
  type DeskTurn,
  type ModelFailureKind,
  type Post,
  type ToolCall,
} from '#domain';
import { paragraphs } from '../briefing/markdown.js';
import { parseArguments } from '../loop/tool-step.js';
import { deskRequest } from './desk-request.js';
import { DESK_TOOLS } from './desk-tools.js';

export interface DeskTurnDependencies extends DeskDependencies {
  dailyCap: Amount;
}

const WORTH_RETRYING: ModelFailureKind[] = ['rateLimit', 'unavailable', 'aborted'];
const SLOW_MS = 20_000;
const MOST_WAIT_MS = 10_000;
/** Covers what a provider adds around a request. */
const OVERHEAD_TOKENS = 1000;

/** One step of the lead's turn: a model call, or acting on the reply that is stored. */
export class DeskStep {
  constructor(
    private readonly uses: DeskTurnDependencies,
    private readonly conversation: Conversation,
    private readonly turn: DeskTurn,
  ) {}

  async run(draining: AbortSignal): Promise<void> {
    const { reply } = this.turn;
    await (reply ? this.act(reply) : this.ask(draining));
  }

  private actions(occasion = '', conversation = this.conversation): DeskActions {
    const { turn } = this;
    const { from } = saidIn(conversation, known(turn.entries[0], "a turn's message"));
    return new DeskActions(
      this.uses,
      conversation,
      from,
      `${conversation.id}/${turn.number}/${turn.calls}/${occasion}`,
    );
  }

  private async commit(command: ConversationCommand): Promise<Conversation> {
    const { conversations } = this.uses.aggregates;
    return (
      await accepted(conversations.execute(conversationRef(this.conversation.id), command, { actor: ENGINE }))
    ).state;
  }

  private async giveUp(why: string, call = this.turn.calls): Promise<void> {
    const text = `The lead could not answer, so nothing was done. ${why}`;
    await this.commit({ type: 'endTurn', turn: this.turn.number, call, posts: [{ kind: 'notice', text }] });
  }

  private async request(): Promise<{ request: ModelRequest; seconds: number; payer: DeskPayer }> {
    const { conversation, turn, uses } = this;
    const directory = await loadDirectory(uses.aggregates);
    const { team, teamId } = specIn(
      directory,
      { goal: 'Answer', team: conversation.team },
      uses.models.defaultModel(),
      Date.now(),
    );
    const lead = known(
      team.members.find(({ id }) => id === team.lead),
      "the team's lead",
    );
    const missions = await this.actions().missions();
    const request = deskRequest(
      { conversation, turn, missions },
      team,
      lead,
      uses.models.profile(lead.model),
    );
    const payer = { model: lead.model, teamId, teamName: team.name };
    return { request, seconds: team.limits.stepTimeoutSeconds, payer };
  }

  /** A token is never shorter than a byte. */
  private worstCase({ model, system, tools, transcript, maxOutputTokens }: ModelRequest): Amount {
    const input = Buffer.byteLength(JSON.stringify([system, tools, transcript])) + OVERHEAD_TOKENS;
    const rates = this.uses.models.profile(model).worstRates;
    return {
      tokens: input + maxOutputTokens,
      microUsd: rates ? Math.ceil(input * rates.input + maxOutputTokens * rates.output) : 0,
    };
  }

  private async ask(draining: AbortSignal): Promise<void> {
    const prepared = await this.request().catch((error: unknown) => {
      if (error instanceof Refusal) return error;
      throw error;
    });
    if (prepared instanceof Refusal) return this.giveUp(prepared.message);
    const { request, seconds, payer } = prepared;
    const at = { turn: this.turn.number, call: this.turn.calls + 1 };
    const reserved = this.worstCase(request);
    const { turn } = await this.commit({
      type: 'startCall',
      ...at,
      reserved,
      dailyCap: this.uses.dailyCap,
      payer,
    });
    if (turn?.number !== at.turn) return;

    const timeout = AbortSignal.timeout(seconds * 1000);
    const slow = setTimeout(() => void this.sayStillThinking().catch(() => undefined), SLOW_MS);
    const result = await this.uses.models.call(request, { signal: AbortSignal.any([timeout, draining]) });
    clearTimeout(slow);
    await this.commit({ type: 'endCall', ...at, ...outcomeOf(result, reserved) });
    if (result.ok) return;
    const { kind, message, retryAfterMs = 500 * 2 ** at.call } = result.failure;
    if (timeout.aborted) return this.giveUp(`Its model gave no reply within ${seconds} seconds.`, at.call);
    if (!WORTH_RETRYING.includes(kind) || retryAfterMs > MOST_WAIT_MS) return this.giveUp(message, at.call);
    if (at.call < DESK_BOUNDS.callsInTurn)
      await delay(retryAfterMs, undefined, { signal: draining }).catch(() => undefined);
  }

  private async sayStillThinking(): Promise<void> {
    const { conversations } = this.uses.aggregates;
    const ref = conversationRef(this.conversation.id);
    if ((await conversations.load(ref))?.turn?.number !== this.turn.number) return;
    const post = {
      kind: 'notice',
      text: "The lead's model is slow to answer, and is still at it. /stop takes your message back.",
    } as const;
    await conversations.execute(
      ref,
      { type: 'post', post },
      { actor: ENGINE, commandId: `slow-${this.turn.number}` },
    );
  }

  private async use({ name, arguments: given }: ToolCall, index: number): Promise<Post[] | string> {
    const tool = DESK_TOOLS.find((one) => one.name === name);
    if (!tool) return `There is no tool ${shorten(name, 100)}.`;
    const parsed = parseArguments(tool, given);
    if ('fault' in parsed) return `The arguments of ${name} were refused. ${parsed.fault}`;
    const asked = this.turn.entries.map((number) => saidIn(this.conversation, number));
    return tool.run(parsed.args, { actions: this.actions(String(index)), asked }).catch((error: unknown) => {
      if (error instanceof Refusal) return error.message;
      throw error;
    });
  }

  private async act({ text, calls: all }: DeskReply): Promise<void> {
    const at = { turn: this.turn.number, call: this.turn.calls };
    const calls = [...new Map(all.map((call) => [`${call.name} ${call.arguments}`, call])).values()];
    const results: (Post[] | string)[] = [];
    if (calls.length > DESK_BOUNDS.actionsInReply)
      results.push(`One reply may have ${DESK_BOUNDS.actionsInReply} tool calls.`);
    else for (const [index, call] of calls.entries()) results.push(await this.use(call, index));

    const faults = results.filter((result) => typeof result === 'string');
    // Once anything has been done, asking again could do it twice.
    if (faults.length > 0 && faults.length === results.length) {
      await this.commit({ type: 'refuseReply', ...at, fault: faults.join('\n') });
      return;
    }
    const posts = results.flatMap((result): Post[] =>
      typeof result === 'string' ? [{ kind: 'notice', text: `Not done: ${result}` }] : result,
    );
    // The lead wrote before it knew the outcome, so its words stand only where all went as it meant.
    const stands = text !== '' && faults.length === 0 && !calls.some(({ name }) => name === 'report_status');
    if (stands) posts.unshift({ kind: 'reply', text: paragraphs(text, await this.standings()) });
    await this.commit({ type: 'endTurn', ...at, posts });
  }

  /** Whatever the lead says is under way, the engine's word follows it. */
  private async standings(): Promise<string> {
    const now = await this.uses.aggregates.conversations.load(conversationRef(this.conversation.id));
    const open = (await this.actions('', now).missions()).filter(({ mission }) => !mission.ended);
    return (
      open.map(({ number, mission }) => `(Mission ${number} ${standingLine(mission)})`).join('\n') ||
      '(No mission is running.)'
    );
  }
}

function outcomeOf(result: ModelResult, reserved: Amount): DeskCallEnd {
  if (!result.ok) return { spent: result.mayBeBilled ? reserved : NOTHING, fault: result.failure.message };
  const { reply, usage, microUsd } = result;
  const cost = {
    spent: { microUsd: microUsd ?? 0, tokens: usage.inputTokens + usage.outputTokens },
    usage,
    unpriced: microUsd === null || undefined,
  };
  const text = reply.text.trim();
  if (reply.end !== 'complete') return { ...cost, fault: `The reply was ${reply.end}.` };
  if (text === '' && reply.toolCalls.length === 0) return { ...cost, fault: 'The reply was empty.' };
  return { ...cost, reply: { text, calls: reply.toolCalls } };
}
