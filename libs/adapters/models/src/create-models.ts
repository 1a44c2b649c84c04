import type { ModelRequest, Models, SavedModels } from '#core';
import {
  imageInflation,
  likelyImageTokens,
  type TokenUsage,
  type ToolImage,
  isRemote,
  remoteSettings,
} from '#domain';
import type { Adapter, AdapterFactory, Received } from './adapter.js';
import { classify, failed } from './failures.js';
import { surveyImages } from './images.js';
import { Catalogue } from './pricing/catalogue.js';
import { describeBadName, parseModelName, resolveEndpoint, setting } from './providers.js';
import type { Endpoint, Env, ModelName, Provider } from './providers.js';
import { withUniqueIds } from './replay.js';

/** Each SDK costs start time and memory, so it is loaded by its first call. */
const ADAPTERS: Record<Provider['format'], () => Promise<{ createAdapter: AdapterFactory }>> = {
  anthropic: () => import('./anthropic/adapter.js'),
  responses: () => import('./responses/adapter.js'),
  chat: () => import('./chat/adapter.js'),
};

/** Prose takes about four bytes a token and code fewer, so this errs towards charging too much. */
const BYTES_PER_TOKEN = 3;

function estimateImages(images: ToolImage[], inflated: boolean): number {
  return images.reduce(
    (sum, image) => sum + likelyImageTokens(image) + (inflated ? imageInflation(image) : 0),
    0,
  );
}

function estimateUsage(request: ModelRequest, received: Received, imageTokens: number): TokenUsage {
  const tokens = (value: unknown) => Math.ceil(Buffer.byteLength(JSON.stringify(value)) / BYTES_PER_TOKEN);
  const written = (reply: Omit<Received, 'native' | 'usage'>) => [
    reply.text,
    reply.thinking,
    reply.toolCalls,
  ];
  const history = request.transcript.map((entry) => (entry.kind === 'reply' ? written(entry.reply) : entry));
  const limit = request.maxOutputTokens;
  return {
    inputTokens: tokens([request.system, request.tools, history]) + imageTokens,
    outputTokens: received.end === 'truncated' ? limit : Math.min(limit, tokens(written(received))),
    cacheReadTokens: 0,
    cacheWriteTokens: 0,
  };
}

/** Some servers send zeros, or leave a count out, instead of sending no usage. */
function isCredible(usage: TokenUsage | undefined): usage is TokenUsage {
  return !!usage && usage.inputTokens > 0 && Object.values(usage).every((n) => Number.isInteger(n) && n >= 0);
}

const NOTHING_SAVED: SavedModels = { providers: {} };

/** The models that `env` gives access to, and those that people have saved, which win. */
export function createModels(env: Env, saved: () => SavedModels = () => NOTHING_SAVED): Models {
  const catalogue = new Catalogue(env);
  const endpoints = new Map<string, Endpoint | string>();
  const adapters = new WeakMap<Endpoint, Promise<Adapter>>();
  let resolvedFrom = saved();

  function route(model: string): { name: ModelName; endpoint: Endpoint } | string {
    const name = parseModelName(model);
    if (!name) return describeBadName(model);
    if (resolvedFrom !== saved()) endpoints.clear();
    resolvedFrom = saved();
    const endpoint =
      endpoints.get(name.providerName) ??
      resolveEndpoint(name, env, resolvedFrom.providers[name.providerName]);
    endpoints.set(name.providerName, endpoint);
    return typeof endpoint === 'string' ? endpoint : (catalogue.problem ?? { name, endpoint });
  }

  function adapterFor({ provider }: ModelName, endpoint: Endpoint): Promise<Adapter> {
    const adapter =
      adapters.get(endpoint) ?? ADAPTERS[provider.format]().then((loaded) => loaded.createAdapter(endpoint));
    adapters.set(endpoint, adapter);
    return adapter;
  }

  return {
    defaultModel: () => saved().defaultModel ?? setting(env, 'MUSTERLOG_MODEL'),

    problemWith(model) {
      const found = isRemote(model) ? remoteSettings(model, env) : route(model);
      return typeof found === 'string' ? found : undefined;
    },

    profile: (model) => catalogue.entry(model).profile,

    async call(asked, { signal, onDelta }) {
      const { model } = asked;
      const found = route(model);
      if (typeof found === 'string') return failed('configuration', found, false);
      const { name, endpoint } = found;
      const { profile, tariff } = catalogue.entry(model);
      const request = profile.acceptsImages ? asked : { ...asked, images: undefined };
      const images = surveyImages(request);
      if (images.crowded)
        return failed('overflow', `The conversation holds too many images for ${model}.`, false);
      const cancellation = (sent: boolean) =>
        signal.aborted ? failed('aborted', `The call to ${model} was cancelled.`, sent) : undefined;

      let received: Received | undefined;
      try {
        const adapter = await adapterFor(name, endpoint);
        const unsent = cancellation(false);
        if (unsent) return unsent;
        received = await adapter.exchange({
          request,
          modelId: name.id,
          signal,
          onDelta: (delta) => {
            if (delta.text) onDelta?.(delta);
          },
        });
      } catch (error) {
        return cancellation(true) ?? classify(error, model, endpoint);
      }
      if (!received) {
        return (
          cancellation(true) ??
          failed('unavailable', `The reply from ${model} ended before it was complete.`, true)
        );
      }

      const { text, thinking, end, native } = received;
      const calls = received.toolCalls.map((call) => ({
        ...call,
        arguments: call.arguments.trim() ? call.arguments : '{}',
      }));
      const toolCalls = withUniqueIds(calls, request.transcript, name.provider.format);
      const usage = isCredible(received.usage)
        ? received.usage
        : estimateUsage(request, received, estimateImages(images.sent, profile.inflatesImageTokens));
      return {
        ok: true,
        reply: { text, thinking, toolCalls, end, native: { model, json: JSON.stringify(native) } },
        usage,
        estimated: usage !== received.usage,
        microUsd: tariff?.microUsd(usage) ?? null,
      };
    },
  };
}
