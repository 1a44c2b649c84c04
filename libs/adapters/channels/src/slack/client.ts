import { LogLevel, type Logger as SdkLogger, webApi } from '@slack/bolt';
import { ChannelError } from '#core';
import { isPermanent } from '../read-limited.js';
import { withoutSecrets } from '../secrets.js';
import type { SlackSettings } from '../settings.js';

const WRONG_TOKEN = /^(invalid_auth|not_authed|token_revoked|token_expired|account_inactive)$/;
const PASSING =
  /^(internal_error|fatal_error|service_unavailable|request_timeout|rate_?limited|team_added_to_org)$/;

const ignore = (): void => undefined;
/** Every failure is also thrown, and is reported once its secrets are out. */
export const quiet: SdkLogger = {
  ...{ debug: ignore, info: ignore, warn: ignore, error: ignore, setLevel: ignore, setName: ignore },
  getLevel: () => LogLevel.ERROR,
};

/** A file that is shared from another service has an address there, which must never get our token. */
export function requireSlackHost(address: string | URL, root: string): void {
  const { origin, protocol, hostname } = new URL(address);
  if (origin === new URL(root).origin || (protocol === 'https:' && /(^|\.)slack(-gov)?\.com$/.test(hostname)))
    return;
  throw new ChannelError(`The file is kept at ${hostname}, not in Slack. Upload a copy.`, {
    permanent: true,
  });
}

/** One try for each call. The SDK's own ten would take half an hour, and be lost in a restart. */
export const clientOptions = (root: string): webApi.WebClientOptions => ({
  slackApiUrl: root,
  retryConfig: { retries: 0 },
  rejectRateLimitedCalls: true,
  timeout: 60_000,
  logger: quiet,
  fetch(address, init) {
    requireSlackHost(address, root);
    return fetch(address, init);
  },
});

export const says = (error: unknown, code: string): boolean =>
  error instanceof webApi.WebAPIPlatformError && error.data.error === code;

export function slackError(
  error: unknown,
  { token, events }: SlackSettings,
  setting = 'SLACK_BOT_TOKEN',
): ChannelError {
  const failure = (message: string, retry = {}): ChannelError =>
    new ChannelError(withoutSecrets(message, token, ...Object.values<string>(events)), retry);
  if (error instanceof ChannelError) return error;
  if (error instanceof webApi.WebAPIRequestError && error.original instanceof ChannelError)
    return error.original;
  if (error instanceof webApi.WebAPIRateLimitedError) {
    return failure('Slack answered 429: too many requests.', { afterMs: error.retryAfter * 1000 });
  }
  if (error instanceof webApi.WebAPIHTTPError) {
    return failure(`Slack answered ${error.statusCode}.`, { permanent: isPermanent(error.statusCode) });
  }
  if (error instanceof webApi.WebAPIPlatformError) {
    const { error: code, needed } = error.data as { error: string; needed?: string };
    if (WRONG_TOKEN.test(code)) return failure(`Slack answered ${code}. Check ${setting}.`);
    if (!/^\w+$/.test(code)) return failure('Slack gave an answer that is not JSON.');
    const advice = needed ? ` Give the app the scope ${needed}.` : '';
    return failure(`Slack answered ${code}.${advice}`, { permanent: !PASSING.test(code) });
  }
  return failure(`Slack did not answer: ${error instanceof Error ? error.message : 'the socket closed.'}`);
}
