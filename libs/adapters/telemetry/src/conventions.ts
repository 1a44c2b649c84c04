// Every name that a span carries. OpenTelemetry's GenAI conventions are not stable yet, so they change here alone.
// None of these holds a prompt, a reply, a tool's arguments or its output.
import type { Attributes } from '@opentelemetry/api';
import type { ModelRequest, ModelResult, Order } from '#core';
import type { Commit, Thread, ToolCall } from '#domain';

export interface Described {
  name: string;
  attributes: Attributes;
}

export const ERROR_TYPE = 'error.type';
export const SERVICE = {
  name: 'service.name',
  namespace: 'service.namespace',
  instance: 'service.instance.id',
};
export const MODEL_DURATION = 'gen_ai.client.operation.duration';
export const MODEL_TOKENS = 'gen_ai.client.token.usage';
export const TOKEN_TYPE = 'gen_ai.token.type';

const OPERATION = 'gen_ai.operation.name';
const CONVERSATION = 'gen_ai.conversation.id';
const MISSION = 'musterlog.mission.id';
const WELL_KNOWN: Partial<Record<string, string>> = { gemini: 'gcp.gemini' };

function modelAttributes(model: string): Attributes {
  const [provider = '', ...id] = model.split('/');
  return { 'gen_ai.provider.name': WELL_KNOWN[provider] ?? provider, 'gen_ai.request.model': id.join('/') };
}

/** Only what has few values, as a metric's labels must. */
export const chatLabels = (model: string): Attributes => ({ [OPERATION]: 'chat', ...modelAttributes(model) });

export const chat = ({ model, maxOutputTokens, cacheKey }: ModelRequest): Described => ({
  name: `chat ${model.slice(model.indexOf('/') + 1)}`,
  attributes: {
    ...chatLabels(model),
    'gen_ai.request.max_tokens': maxOutputTokens,
    [CONVERSATION]: cacheKey,
  },
});

export function chatResult(result: ModelResult): Attributes {
  if (!result.ok) return { [ERROR_TYPE]: result.failure.kind };
  const { usage, reply, microUsd } = result;
  return {
    'gen_ai.response.finish_reasons': [reply.end],
    'gen_ai.usage.input_tokens': usage.inputTokens,
    'gen_ai.usage.output_tokens': usage.outputTokens,
    'gen_ai.usage.cache_read.input_tokens': usage.cacheReadTokens,
    'gen_ai.usage.cache_creation.input_tokens': usage.cacheWriteTokens,
    'musterlog.cost.usd': microUsd === null ? undefined : microUsd / 1e6,
  };
}

export const invokeAgent = (mission: string, { id, profile, turnNumber }: Thread): Described => ({
  name: `invoke_agent ${profile.agent}`,
  attributes: {
    ...{ [OPERATION]: 'invoke_agent', ...modelAttributes(profile.model), [CONVERSATION]: `${mission}/${id}` },
    ...{ 'gen_ai.agent.id': profile.agent, 'gen_ai.agent.name': profile.agent },
    ...{ [MISSION]: mission, 'musterlog.role': profile.role, 'musterlog.turn': turnNumber },
  },
});

export const executeTool = ({ id, name }: ToolCall): Described => ({
  name: `execute_tool ${name}`,
  attributes: {
    [OPERATION]: 'execute_tool',
    'gen_ai.tool.name': name,
    'gen_ai.tool.call.id': id,
    'gen_ai.tool.type': 'function',
  },
});

function messaging(
  operation: 'send' | 'process',
  destination: string,
  mission: string,
  more: Attributes,
): Described {
  return {
    name: `${operation} ${destination}`,
    attributes: {
      ...{ 'messaging.system': 'nats', 'messaging.destination.name': destination },
      ...{ 'messaging.operation.name': operation, 'messaging.operation.type': operation },
      ...{ [MISSION]: mission, ...more },
    },
  };
}

export const orderSpan = (
  operation: 'send' | 'process',
  queue: string,
  mission: string,
  { kind }: Order,
): Described => messaging(operation, queue, mission, { 'musterlog.order.kind': kind });

export const commitAttributes = ({ aggregate, events, actor }: Commit): Attributes => ({
  'musterlog.aggregate.kind': aggregate.kind,
  'musterlog.events': [...new Set(events.map(({ type }) => type))],
  'musterlog.actor.kind': actor.kind,
});

export const commitSpan = (operation: 'send' | 'process', commit: Commit): Described =>
  messaging(operation, 'log', commit.aggregate.ownerId, commitAttributes(commit));
