import type { Connection, SavedModels } from '#core';
import { refuse } from '#domain';
import {
  KEY_PATTERN,
  PROVIDERS,
  resolveEndpoint,
  setting,
  type Env,
  type Provider,
  type ProviderName,
} from './providers.js';

type Offered = Exclude<ProviderName, 'demo'>;

/** The suggestions are models with a bundled price, so that a dollar cap means something. */
const ABOUT: Record<Offered, { title: string; models: string[] }> = {
  anthropic: { title: 'Anthropic', models: ['claude-sonnet-5-5', 'claude-opus-5-5', 'claude-haiku-4-5'] },
  openai: { title: 'OpenAI', models: ['gpt-6-sol', 'gpt-5.5', 'gpt-5.4-mini'] },
  gemini: { title: 'Google Gemini', models: ['gemini-2.5-pro', 'gemini-2.5-flash'] },
  deepseek: { title: 'DeepSeek', models: ['deepseek-chat'] },
  minimax: { title: 'MiniMax', models: [] },
  openrouter: { title: 'OpenRouter', models: [] },
  ollama: { title: 'Ollama', models: [] },
  compatible: { title: 'OpenAI-compatible', models: [] },
};
const MOST_CHARACTERS = 8192;

export type SettingSource = 'saved' | 'environment';

export interface ProviderState {
  name: string;
  title: string;
  source: SettingSource | undefined;
  baseUrl: string | undefined;
  hasKey: boolean;
  needsKey: boolean;
  problem: string | undefined;
  suggestedModels: string[];
}

export function providerNamed(name: string): { providerName: Offered; provider: Provider } {
  if (!Object.hasOwn(ABOUT, name))
    refuse(
      'notFound',
      `There is no provider "${name}". The providers are: ${Object.keys(ABOUT).join(', ')}.`,
    );
  return { providerName: name as Offered, provider: PROVIDERS[name as Offered] };
}

/** Without the parts in which people put secrets. */
function shown(address: string | undefined): string | undefined {
  const url = URL.parse(address ?? '');
  return url?.host ? `${url.origin}${url.pathname}`.replace(/\/$/, '') : undefined;
}

/** How each provider stands. It tells whether there is a key, and nothing of the key. */
export function listProviders(env: Env, saved: SavedModels): ProviderState[] {
  return Object.entries(ABOUT).map(([name, { title, models }]) => {
    const named = providerNamed(name);
    const { prefix, baseUrl: usual, keyOptional } = named.provider;
    const given = { apiKey: setting(env, `${prefix}_API_KEY`), baseUrl: setting(env, `${prefix}_BASE_URL`) };
    const { apiKey, baseUrl = usual } = saved.providers[name] ?? given;
    const endpoint = resolveEndpoint(named, env, saved.providers[name]);
    const fromEnvironment = (given.apiKey ?? given.baseUrl) === undefined ? undefined : 'environment';
    return {
      name,
      title,
      source: saved.providers[name] ? 'saved' : fromEnvironment,
      baseUrl: shown(baseUrl),
      hasKey: apiKey !== undefined,
      needsKey: !keyOptional,
      problem: typeof endpoint === 'string' ? endpoint : undefined,
      suggestedModels: models.map((id) => `${name}/${id}`),
    };
  });
}

/**
 * What a person typed, checked. A key that is left out is taken only from the saved connection, and only for its
 * own address, so that no key can be had by typing an address.
 */
export function connectionFrom(name: string, typed: Partial<Connection>, saved: SavedModels): Connection {
  const named = providerNamed(name);
  const before = saved.providers[name];
  if (`${typed.baseUrl ?? ''}${typed.apiKey ?? ''}`.length > MOST_CHARACTERS)
    refuse('invalid', `The address and the key may have ${MOST_CHARACTERS} characters between them.`);
  const address = typed.baseUrl === undefined ? before?.baseUrl : setting({ typed: typed.baseUrl }, 'typed');
  const url = URL.parse(address ?? named.provider.baseUrl ?? '');
  if (!url || !/^https?:$/.test(url.protocol))
    refuse(
      'invalid',
      `Give the server's whole address, such as ${named.provider.baseUrl ?? 'http://127.0.0.1:8080/v1'}.`,
    );
  if (url.username || url.password || url.search || url.hash)
    refuse('invalid', 'The address cannot hold a password or a query. Give the key in its own field.');
  const baseUrl = url.href.replace(/\/$/, '');
  if (typed.apiKey === undefined && before?.apiKey !== undefined && before.baseUrl !== baseUrl)
    refuse(
      'invalid',
      'The saved key is sent only to the address that it was saved with. Type the key again.',
    );
  const apiKey = setting({ key: typed.apiKey ?? before?.apiKey }, 'key');
  if (apiKey === undefined && !named.provider.keyOptional)
    refuse('invalid', `Give an API key for ${ABOUT[named.providerName].title}.`);
  if (apiKey !== undefined && !KEY_PATTERN.test(apiKey))
    refuse('invalid', 'The key holds a space or another character that no key has. Copy it again.');
  return { baseUrl, apiKey };
}
