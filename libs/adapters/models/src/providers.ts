import type { Connection } from '#core';

export type Env = Record<string, string | undefined>;

export interface Provider {
  format: 'anthropic' | 'responses' | 'chat';
  /** Its settings are `PREFIX_API_KEY` and `PREFIX_BASE_URL`. */
  prefix: string;
  baseUrl?: string;
  keyOptional?: true;
  /** Its name in the bundled price list. */
  priceList?: string;
  free?: true;
}

export const PROVIDERS = {
  anthropic: {
    format: 'anthropic',
    prefix: 'ANTHROPIC',
    baseUrl: 'https://api.anthropic.com',
    priceList: 'anthropic',
  },
  openai: {
    format: 'responses',
    prefix: 'OPENAI',
    baseUrl: 'https://api.openai.com/v1',
    priceList: 'openai',
  },
  compatible: { format: 'chat', prefix: 'MUSTERLOG_COMPATIBLE', keyOptional: true },
  ollama: { format: 'chat', prefix: 'OLLAMA', baseUrl: 'http://127.0.0.1:11434/v1', keyOptional: true },
  openrouter: {
    format: 'chat',
    prefix: 'OPENROUTER',
    baseUrl: 'https://openrouter.ai/api/v1',
    priceList: 'openrouter',
  },
  deepseek: {
    format: 'chat',
    prefix: 'DEEPSEEK',
    baseUrl: 'https://api.deepseek.com',
    priceList: 'deepseek',
  },
  minimax: { format: 'chat', prefix: 'MINIMAX', baseUrl: 'https://api.minimax.io/v1', priceList: 'minimax' },
  gemini: {
    format: 'chat',
    prefix: 'GEMINI',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    priceList: 'google',
  },
  /** The scripted server that a local stack runs beside its services. */
  demo: { format: 'chat', prefix: 'MUSTERLOG_DEMO', keyOptional: true, free: true },
} satisfies Record<string, Provider>;

export type ProviderName = keyof typeof PROVIDERS;

export const KEY_PATTERN = /^[!-~]+$/;
export const IDLE_SETTING = 'MUSTERLOG_MODEL_IDLE_SECONDS';
export const PRICES_SETTING = 'MUSTERLOG_PRICES';
export const OLLAMA_WINDOW_SETTING = 'OLLAMA_CONTEXT_LENGTH';

/** Every variable that `createModels` reads. */
export const MODEL_SETTINGS: readonly string[] = [
  ...Object.values(PROVIDERS).flatMap(({ prefix }) => [`${prefix}_API_KEY`, `${prefix}_BASE_URL`]),
  IDLE_SETTING,
  PRICES_SETTING,
  OLLAMA_WINDOW_SETTING,
];

/** A server with no key may be a local one, which can take long to read a prompt before its first token. */
const IDLE_SECONDS = { hosted: 600, local: 1800, most: 86_400 };

export interface ModelName {
  providerName: ProviderName;
  provider: Provider;
  id: string;
}

export interface Endpoint {
  providerName: ProviderName;
  baseUrl: string;
  urlSetting: string;
  apiKey: string | undefined;
  keySetting: string;
  idleMs: number;
  /** Where the model was named, if not in `MUSTERLOG_MODEL`. */
  modelSetting?: string;
}

/** A blank setting counts as unset. */
export function setting(env: Env, name: string): string | undefined {
  const value = env[name]?.trim();
  return value === '' ? undefined : value;
}

export function parseModelName(model: string): ModelName | undefined {
  const [, prefix = '', id = ''] = /^([^/]+)\/(\S(?:.*\S)?)$/.exec(model) ?? [];
  if (!Object.hasOwn(PROVIDERS, prefix)) return undefined;
  const providerName = prefix as ProviderName;
  return { providerName, provider: PROVIDERS[providerName], id };
}

export function describeBadName(model: string): string {
  return `${JSON.stringify(model)} is not a model name. Write PROVIDER/ID, where PROVIDER is one of ${Object.keys(PROVIDERS).join(', ')}.`;
}

/** The endpoint, or what is wrong with its settings. No message shows a value, as it may be a secret. */
export function resolveEndpoint(
  { providerName, provider }: Omit<ModelName, 'id'>,
  env: Env,
  saved?: Connection,
): Endpoint | string {
  const keySetting = saved ? "the key in the console's settings" : `${provider.prefix}_API_KEY`;
  const apiKey = saved ? saved.apiKey : setting(env, keySetting);
  if (!apiKey && !provider.keyOptional) return `Set ${keySetting} to use ${providerName}/ models.`;
  if (apiKey && !KEY_PATTERN.test(apiKey)) {
    return `${keySetting} holds a space or another character that no key has. Copy the key again.`;
  }

  const urlSetting = saved ? "the address in the console's settings" : `${provider.prefix}_BASE_URL`;
  const url = URL.parse(saved?.baseUrl ?? setting(env, urlSetting) ?? provider.baseUrl ?? '');
  if (!url || !/^https?:$/.test(url.protocol)) {
    return `Set ${urlSetting} to the server's http:// or https:// address, such as ${provider.baseUrl ?? 'http://127.0.0.1:8080/v1'}.`;
  }
  if (url.username || url.password) return `${urlSetting} cannot hold a password. Put it in ${keySetting}.`;
  // Other programs read OLLAMA_BASE_URL as the server's root.
  if (providerName === 'ollama' && url.pathname === '/') url.pathname = '/v1';

  const idle = Number(setting(env, IDLE_SETTING) ?? IDLE_SECONDS[provider.keyOptional ? 'local' : 'hosted']);
  if (!(idle >= 1 && idle <= IDLE_SECONDS.most)) {
    return `${IDLE_SETTING} must be a number of seconds from 1 to ${IDLE_SECONDS.most}.`;
  }
  return { providerName, baseUrl: url.href, urlSetting, apiKey, keySetting, idleMs: Math.round(idle * 1000) };
}
