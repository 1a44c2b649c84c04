import { Client, DefaultCache, defaultHttpInstance, type Logger as SdkLogger } from '@larksuiteoapi/node-sdk';
import { ChannelError } from '#core';
import { isPermanent } from '../read-limited.js';
import { withoutSecrets } from '../secrets.js';
import type { FeishuSettings } from '../settings.js';

/** For the app, and for one chat. The second comes with HTTP 400. */
const RATE_LIMITED = [99991400, 230020];
const STALE_TOKEN = [99991661, 99991663, 99991664];
/** A message with this uuid is still being sent. */
const IN_PROGRESS = 230049;

interface Outcome {
  code?: number;
  msg?: string;
}

interface HttpFailure extends Error {
  config?: { url?: string };
  response?: { status: number; headers: Record<string, string | undefined>; data?: Outcome };
}

const ignore = (): void => undefined;
/** The SDK would log whole requests, with the secret. Every failure is also thrown. */
export const quiet: SdkLogger = { error: ignore, warn: ignore, info: ignore, debug: ignore, trace: ignore };

export interface Connection {
  client: Client;
  /** Any failure, also one that is given as a code with HTTP 200, becomes a `ChannelError`. */
  checked: <Result>(call: Promise<Result>) => Promise<Result>;
}

export function connect({ appId, appSecret, root }: FeishuSettings): Connection {
  Object.assign(defaultHttpInstance.defaults, { timeout: 60_000, maxRedirects: 0 });
  const cache = new DefaultCache();
  const client = new Client({ appId, appSecret, domain: root, cache, logger: quiet });

  function refusal(status: number, { code = 0, msg = '' }: Outcome = {}, reset?: string): ChannelError {
    const message = withoutSecrets(`Feishu answered ${code ? `${code}: ${msg}` : status}.`, appSecret);
    if (status === 429 || RATE_LIMITED.includes(code))
      return new ChannelError(message, { afterMs: (Number(reset) || 1) * 1000 });
    if (STALE_TOKEN.includes(code)) cache.values.clear();
    return new ChannelError(message, {
      permanent: isPermanent(status) && ![...STALE_TOKEN, IN_PROGRESS].includes(code),
    });
  }

  function fail(error: unknown): never {
    if (error instanceof ChannelError) throw error;
    const { message, config, response } = error as HttpFailure;
    if (
      message.includes('tenant_access_token') ||
      (config?.url?.includes('/auth/') && response?.status === 400)
    ) {
      throw new ChannelError(
        'Feishu gave no token. Check FEISHU_APP_ID and FEISHU_APP_SECRET, and FEISHU_API_ROOT for Lark.',
      );
    }
    if (response) throw refusal(response.status, response.data, response.headers['x-ogw-ratelimit-reset']);
    throw new ChannelError(withoutSecrets(`Feishu did not answer: ${message}`, appSecret));
  }

  async function checked<Result>(call: Promise<Result>): Promise<Result> {
    const result = await call.catch(fail);
    const outcome = result as Outcome | null;
    if (outcome?.code) throw refusal(400, outcome);
    return result;
  }

  return { client, checked };
}
