import OpenAI from 'openai';
import type { Endpoint } from './providers.js';
import { clientOptions } from './transport.js';

export function createOpenAiClient(endpoint: Endpoint): OpenAI {
  return new OpenAI({
    ...clientOptions(endpoint),
    // Left out, these would be read from OpenAI's variables and sent to another provider.
    apiKey: endpoint.apiKey ?? 'none',
    adminAPIKey: null,
    ...(endpoint.providerName !== 'openai' && { organization: null, project: null }),
  });
}
