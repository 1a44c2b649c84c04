import type { ModelFailure, ModelFailureKind } from '#domain';
import { isObject, parseJson } from './json.js';
import type { JsonObject } from './json.js';
import { IDLE_SETTING, PRICES_SETTING } from './providers.js';
import type { Endpoint } from './providers.js';

export interface Failed {
  ok: false;
  failure: ModelFailure;
  mayBeBilled: boolean;
}

export function failed(kind: ModelFailureKind, message: string, mayBeBilled: boolean): Failed {
  return { ok: false, failure: { kind, message }, mayBeBilled };
}

/** An error body that the SDK let through. It has the fields of the SDKs' own errors. */
export class ProviderError extends Error {
  constructor(
    readonly error: unknown,
    readonly status?: number,
    readonly headers?: Headers,
  ) {
    super('The provider reported an error');
  }
}

/** A failure that an adapter found in a reply, so after it was generated. */
export class ReplyFailure extends Error {
  constructor(
    readonly kind: ModelFailureKind,
    message: string,
  ) {
    super(message);
  }
}

type Cause =
  'key' | 'access' | 'model' | 'tools' | 'images' | Exclude<ModelFailureKind, 'configuration' | 'aborted'>;

/**
 * Matched against an error's codes and message, in order. Codes come before wording, because a rate limit's
 * message may speak of quota, billing or tokens.
 */
const CAUSES: [Cause, RegExp][] = [
  ['quota', /insufficient_quota|credit_balance_exhausted|_(spend|usage)_limit_|billing_error|PerDay/],
  ['key', /authentication_error|invalid_api_key|api key not valid|valid api key|api key expired/i],
  ['rateLimit', /rate_limit|slow_down|RESOURCE_EXHAUSTED/],
  [
    'quota',
    /credit balance is too low|insufficient (balance|credits)|specified (workspace )?api usage limit/i,
  ],
  [
    'overflow',
    /context_length_exceeded|exceed_context_size|request_too_large|(prompt|input) is too long|maximum (context|prompt) length|exceeds? (the )?(available |model's |maximum )?context|context (window|length|size) (has been )?exceed|input token count.*exceeds|exceeded model token limit/i,
  ],
  [
    'tools',
    /does not support (tools|thinking|embeddings)|support tool use|--jinja|--enable-auto-tool-choice|function tools with reasoning_effort/i,
  ],
  [
    'images',
    /support (image input|images|vision)|image input is not supported|image_url is only supported|not a multimodal model/i,
  ],
  ['model', /model_not_found|model not exist|not a valid model|unknown model|invalid model/i],
  ['access', /permission_error|data retention/i],
  ['unavailable', /overloaded/i],
];

const STATUSES: Record<number, Cause> = {
  401: 'key',
  402: 'quota',
  403: 'access',
  404: 'model',
  405: 'model',
  408: 'unavailable',
  409: 'unavailable',
  413: 'overflow',
  429: 'rateLimit',
  // MiniMax's own codes, which come inside HTTP 200.
  1002: 'rateLimit',
  1004: 'key',
  1008: 'quota',
  2013: 'rejected',
  2049: 'key',
};

const NEVER_CONNECTED = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT/;
const BAD_CONNECTION_SETTING = /CERT|UNABLE_TO_VERIFY|ERR_SSL_WRONG_VERSION|ERR_SSL_PACKET_LENGTH|bad port/;
const LONGEST_QUOTE = 600;

export function holdsError(body: unknown): boolean {
  if (Array.isArray(body)) return holdsError(body[0]);
  return isObject(body) && Boolean(body.error ?? (isObject(body.base_resp) && body.base_resp.status_code));
}

/** Error bodies come bare, inside `error`, inside an array, or as text. */
function unwrap(body: unknown): JsonObject {
  const value = typeof body === 'string' ? (parseJson(body) ?? body) : body;
  if (Array.isArray(value)) return unwrap(value[0]);
  if (!isObject(value)) return { message: value };
  if (value.error) return unwrap(value.error);
  if (isObject(value.base_resp) && value.base_resp.status_code) {
    return { code: value.base_resp.status_code, message: value.base_resp.status_msg };
  }
  return value;
}

function causeOf(body: JsonObject, status: number | undefined): Cause {
  const text = JSON.stringify([body.type, body.code, body.status, body.details, body.message, body.metadata]);
  // One request larger than the per-minute allowance can never pass, however long we wait.
  if (/request too large for .* tokens per min/i.test(text)) return 'overflow';
  const known = CAUSES.find(([, pattern]) => pattern.test(text))?.[0];
  if (known) return known;
  const code = status && status !== 200 ? status : Number(body.code);
  if (code >= 300 && code < 400) return 'model';
  const refused = code >= 400 ? code < 500 : /invalid_(request|prompt)|_policy/.test(text);
  return STATUSES[code] ?? (refused ? 'rejected' : 'unavailable');
}

function retryAfterMs(headers: Headers | undefined, body: JsonObject): number | undefined {
  const header = headers?.get('retry-after') ?? '';
  const [, amount = '', unit] = /(?:try again|retry) in ([\d.]+)(ms|s)/i.exec(String(body.message)) ?? [];
  const wait = [
    parseFloat(headers?.get('retry-after-ms') ?? ''),
    /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now(),
    parseFloat(amount) * (unit === 's' ? 1000 : 1),
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait));
}

/** A server's words, on one line, without the key or the part of it that some servers echo. */
function quote(text: string, { apiKey = '' }: Endpoint): string {
  return (apiKey.length >= 4 ? text.replaceAll(apiKey, '[key]') : text)
    .slice(0, LONGEST_QUOTE)
    .replace(/\S*\*{3,}\S*/g, '[key]')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

function explain(
  cause: Cause,
  model: string,
  { keySetting, urlSetting, modelSetting = 'MUSTERLOG_MODEL' }: Endpoint,
): [ModelFailureKind, string] {
  switch (cause) {
    case 'key':
      return ['configuration', `The key for ${model} was refused. Check ${keySetting}.`];
    case 'access':
      return ['configuration', `The account behind ${keySetting} may not use ${model}.`];
    case 'model':
      return [
        'configuration',
        `${model} was not found. Check the model's name (${modelSetting}) and ${urlSetting}.`,
      ];
    case 'tools':
      return [
        'configuration',
        `${model} lacks a feature that was asked for. Change the server's options, or the model (${modelSetting}).`,
      ];
    case 'images':
      return [
        'configuration',
        `${model} does not take images. Set its acceptsImages to false in ${PRICES_SETTING}.`,
      ];
    case 'quota':
      return [cause, `The account behind ${keySetting} is out of credit or past a limit.`];
    case 'rateLimit':
      return [cause, `${model} is rate-limited.`];
    case 'overflow':
      return [cause, `The conversation is too long for ${model}.`];
    case 'unavailable':
      return [cause, `${model} is unavailable.`];
    case 'rejected':
      return [cause, `${model} refused the request.`];
  }
}

function providerFailure(thrown: ProviderError, model: string, endpoint: Endpoint): Failed {
  const { status, headers } = thrown;
  const body = unwrap(thrown.error ?? thrown.message);
  const [kind, advice] = explain(causeOf(body, status), model, endpoint);
  const said = typeof body.message === 'string' ? body.message : JSON.stringify(body);
  const raw = isObject(body.metadata) && typeof body.metadata.raw === 'string' ? ` ${body.metadata.raw}` : '';
  const message = `${advice} The server said${status ? ` (HTTP ${status})` : ''}: ${quote(said + raw, endpoint)}`;
  // A 500 or a gateway's timeout can come after the model has run.
  const refusedUnread =
    status !== undefined && status !== 200 && (status < 500 || [503, 529].includes(status));
  const wait = retryAfterMs(headers, body);
  return {
    ok: false,
    failure: { kind, message, ...(wait !== undefined && { retryAfterMs: wait }) },
    mayBeBilled: !refusedUnread || status === 408,
  };
}

function networkFailure(thrown: unknown, model: string, endpoint: Endpoint): Failed {
  const chain: (Error & { code?: string })[] = [];
  for (let link = thrown; isObject(link) && chain.length < 8; link = link.cause)
    chain.push(link as unknown as Error);
  const trail = chain.map(({ code = '', message }) => `${code} ${message}`).join(' ');
  const root = chain.at(-1);
  const detail = quote([root?.message, root?.code].find(Boolean) ?? String(thrown), endpoint);
  const unreachable = `Cannot reach ${new URL(endpoint.baseUrl).origin} for ${model} (${detail}). Check the server and ${endpoint.urlSetting}.`;
  if (BAD_CONNECTION_SETTING.test(trail)) return failed('configuration', unreachable, false);
  if (NEVER_CONNECTED.test(trail)) return failed('unavailable', unreachable, false);
  const message = /UND_ERR_(HEADERS|BODY)_TIMEOUT|Request (to \S+ )?timed out/.test(trail)
    ? `${model} sent nothing for ${endpoint.idleMs / 1000} s. If it is only slow, raise ${IDLE_SETTING}.`
    : `The reply from ${model} broke off (${detail}).`;
  return failed('unavailable', message, true);
}

/** Turns whatever an adapter threw into a failure. Bodies decide before statuses do. */
export function classify(thrown: unknown, model: string, endpoint: Endpoint): Failed {
  if (thrown instanceof ReplyFailure) return failed(thrown.kind, thrown.message, true);
  return isObject(thrown) && (thrown.status ?? thrown.error)
    ? providerFailure(thrown as unknown as ProviderError, model, endpoint)
    : networkFailure(thrown, model, endpoint);
}
