import OpenAI from 'openai';
import type { Endpoint } from './providers.js';
import { clientOptions } from './transport.js';

/** The SDK reads OpenAI's own variables from the process. What they hold must not reach another provider. */
function withoutOpenAiAccount(authorization: string | null) {
  const custom = process.env.OPENAI_CUSTOM_HEADERS?.match(/^[^:\n]+(?=:)/gm) ?? [];
  const removed = Object.fromEntries(custom.map((name) => [name.trim(), null]));
  return { organization: null, project: null, defaultHeaders: { ...removed, authorization } };
}

export function createOpenAiClient(endpoint: Endpoint): OpenAI {
  const { apiKey, providerName } = endpoint;
  return new OpenAI({
    ...clientOptions(endpoint),
    apiKey: apiKey ?? 'none',
    adminAPIKey: null,
    ...(providerName !== 'openai' && withoutOpenAiAccount(apiKey ? `Bearer ${apiKey}` : null)),
  });
}
