import type { ApiError } from '@nats-io/jetstream';
import {
  createInbox,
  NoRespondersError,
  TimeoutError,
  type Msg,
  type MsgHdrs,
  type NatsConnection,
} from '@nats-io/transport-node';

const TIMEOUT_MS = 5000;
const SWEEP_MS = 250;
const NO_RESPONDERS = 503;
/** "Wrong last sequence", as a single server and as a cluster say it. */
export const CONFLICT_CODES = [10071, 10164];

type Answer<Body> = (Body & { error?: undefined }) | { error: ApiError };

interface Asked {
  deadline: number;
  resolve(answer: Msg): void;
  reject(error: unknown): void;
}

/**
 * The requests to JetStream that every step of a mission makes. The client's own `request` builds an error with its
 * stack for each answer, and another for each "not found", and writes to the socket once for each request. Here a
 * refusal is a value, and all that is asked in one turn of the event loop goes out in one write.
 */
export class Requests {
  private readonly inbox = createInbox();
  private readonly asked = new Map<string, Asked>();
  private unsent: (() => void)[] = [];
  private count = 0;

  constructor(private readonly connection: NatsConnection) {
    connection.subscribe(`${this.inbox}.*`, {
      callback: (error, message) => {
        if (error) return;
        this.asked.get(message.subject)?.resolve(message);
        this.asked.delete(message.subject);
      },
    });
    const sweeping = setInterval(() => this.giveUp(performance.now()), SWEEP_MS).unref();
    void connection.closed().then(() => {
      clearInterval(sweeping);
      this.giveUp(Infinity);
    });
  }

  async ask<Body>(subject: string, data: Uint8Array | string, headers?: MsgHdrs): Promise<Answer<Body>> {
    const answer = await this.send(subject, data, headers);
    if (answer.data.length === 0 && answer.headers?.code === NO_RESPONDERS)
      throw new NoRespondersError(subject);
    return answer.json();
  }

  send(subject: string, data: Uint8Array | string, headers?: MsgHdrs): Promise<Msg> {
    const reply = `${this.inbox}.${(this.count += 1)}`;
    return new Promise((resolve, reject) => {
      this.asked.set(reply, { deadline: performance.now() + TIMEOUT_MS, resolve, reject });
      const send = (): void => {
        try {
          this.connection.publish(subject, data, { reply, headers });
        } catch (error) {
          this.asked.delete(reply);
          reject(error instanceof Error ? error : new Error(String(error)));
        }
      };
      if (this.unsent.push(send) === 1) setImmediate(this.flush);
    });
  }

  private readonly flush = (): void => {
    for (const send of this.unsent.splice(0)) send();
  };

  private giveUp(now: number): void {
    for (const [reply, asked] of this.asked) {
      if (asked.deadline > now) return;
      this.asked.delete(reply);
      asked.reject(new TimeoutError());
    }
  }
}
