import { createHmac } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { Webhook } from 'standardwebhooks';
import type { PostWebhook } from '#core';
import { refuse } from '#domain';
import { causeOf } from './exchange.js';

const TIMEOUT_MS = 15_000;
const GONE = 410;

/** Signs and checks as Standard Webhooks says. A webhook's secret is derived from the stack's, and so is stored nowhere. */
export class WebhookSigner {
  constructor(private readonly stackSecret: string | undefined) {}

  secretOf(webhook: string): string {
    const key =
      this.stackSecret ?? refuse('forbidden', 'Webhooks need MUSTERLOG_SECRET, the same in every service.');
    return `whsec_${createHmac('sha256', key).update(`musterlog webhook ${webhook}`).digest('base64')}`;
  }

  /** Throws, with the reason, unless the request was signed within the last five minutes. */
  verify(webhook: string, body: Buffer, headers: IncomingHttpHeaders): void {
    new Webhook(this.secretOf(webhook)).verify(body, headers as Record<string, string>, { jsonParse: false });
  }

  /** A redirect is a failure, so that a report reaches no address but the one that an admin gave. */
  readonly post: PostWebhook = async ({ webhook, url, id, body }) => {
    try {
      const now = new Date();
      const headers = {
        'content-type': 'application/json',
        'webhook-id': id,
        'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
        'webhook-signature': new Webhook(this.secretOf(webhook)).sign(id, now, body),
      };
      const response = await fetch(url, {
        method: 'POST',
        headers,
        body,
        redirect: 'manual',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      await response.body?.cancel();
      if (response.ok) return {};
      const afterMs = 1000 * (Number(response.headers.get('retry-after')) || 0);
      return { problem: `HTTP ${response.status}`, final: response.status === GONE, afterMs };
    } catch (error) {
      return { problem: error instanceof DOMException ? error.message : causeOf(error) };
    }
  };
}
