import { setMaxListeners } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import {
  AckPolicy,
  JetStreamApiError,
  type JetStreamClient,
  type JetStreamManager,
  type JsMsg,
  JetStreamApiCodes,
  type ConsumerConfig,
  type ApiError,
  type PubAck,
} from '@nats-io/jetstream';
import { nanos, type NatsConnection, RequestError } from '@nats-io/transport-node';
import {
  type Logger,
  type Order,
  type OrderContext,
  type OrderResult,
  type WorkQueue,
  type Backlog,
  patiently,
} from '#core';
import type { Requests } from './requests.js';
import { subjectOf, WORK_STREAM } from './subjects.js';

/** The stream keeps one message for each subject, and refuses a second with this code and text. */
const isAlreadyQueued = ({ err_code, description }: ApiError): boolean =>
  err_code === 10077 && description.includes('maximum messages per subject');

const PULL_MS = 2000;
const LATER_MS = 2000;
const ANSWER_MS = 2000;

type Run = (order: Order, context: OrderContext) => Promise<OrderResult>;

export class JetStreamQueue implements WorkQueue {
  private readonly declared = new Set<string>();

  /** `leaseMs`: how long after a runner falls silent its order goes to another. */
  constructor(
    private readonly connection: NatsConnection,
    private readonly client: JetStreamClient,
    private readonly manager: JetStreamManager,
    private readonly requests: Requests,
    private readonly leaseMs: number,
    private readonly logger: Logger,
  ) {}

  async publish(queue: string, order: Order): Promise<void> {
    const name = order.kind === 'turn' ? [order.thread, String(order.turn)] : [order.job];
    const owner =
      order.kind === 'file' ? order.scope.id : order.kind === 'errand' ? order.owner : order.mission;
    await this.declare(queue);
    const { error } = await this.requests.ask<PubAck>(
      subjectOf('work', queue, owner, ...name),
      JSON.stringify(order),
    );
    if (error && !isAlreadyQueued(error)) throw new JetStreamApiError(error);
  }

  async backlogs(): Promise<Backlog[]> {
    const backlogs: Backlog[] = [];
    for await (const { name, num_pending, num_ack_pending } of this.manager.consumers.list(WORK_STREAM))
      backlogs.push({ queue: name, waiting: num_pending, running: num_ack_pending });
    return backlogs;
  }

  isServed(queue: string): Promise<boolean> {
    return this.connection.request(subjectOf('serving', queue), undefined, { timeout: ANSWER_MS }).then(
      () => true,
      // One that listens and is slow to answer is still there.
      (error: unknown) => !(error instanceof RequestError && error.isNoResponders()),
    );
  }

  async serve(queue: string, slots: number, run: Run): Promise<() => Promise<void>> {
    const consumer = await patiently(async () => {
      await this.declare(queue);
      // The lease may be another than when the queue was made.
      await this.manager.consumers.update(WORK_STREAM, queue, { ack_wait: nanos(this.leaseMs) });
      return this.client.consumers.get(WORK_STREAM, queue);
    });
    const draining = new AbortController();
    setMaxListeners(0, draining.signal);
    const held = new Map<string, { message: JsMsg; finished: Promise<void> }>();
    const keepAlive = setInterval(() => {
      for (const { message } of held.values()) message.working();
    }, this.leaseMs / 5);

    const take = (message: JsMsg): void => {
      const running = held.get(message.subject);
      // It came back to the process that is still working on it, as after a restart of the server.
      if (running) running.message = message;
      else if (draining.signal.aborted) message.nak();
      else held.set(message.subject, { message, finished: this.work(message, run, draining.signal, held) });
    };
    const pull = async (): Promise<void> => {
      while (!draining.signal.aborted) {
        try {
          // Only as many as there are free slots, so that no order waits here while another process is idle.
          if (held.size >= slots) await Promise.race(held.values().map(({ finished }) => finished));
          else
            for await (const message of await consumer.fetch({
              max_messages: slots - held.size,
              expires: PULL_MS,
            }))
              take(message);
        } catch (error) {
          this.logger.warn({ err: error, queue }, 'Could not pull orders');
          await delay(500);
        }
      }
    };
    const pulling = pull();
    const presence = this.connection.subscribe(subjectOf('serving', queue), {
      queue,
      callback: (error, message) => {
        if (!error) message.respond();
      },
    });
    return async () => {
      draining.abort();
      presence.unsubscribe();
      await Promise.all([pulling, ...held.values().map(({ finished }) => finished)]);
      clearInterval(keepAlive);
    };
  }

  /** A queue has its consumer before it has a runner, so that an autoscaler sees the backlog of an empty pool. */
  private async declare(queue: string): Promise<void> {
    if (this.declared.has(queue)) return;
    const config: Partial<ConsumerConfig> = {
      durable_name: queue,
      filter_subject: `${subjectOf('work', queue)}.>`,
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(this.leaseMs),
      max_ack_pending: 100_000,
      // The deciders bound crashes. A limit here would drop the order in silence.
      max_deliver: -1,
    };
    await this.manager.consumers.info(WORK_STREAM, queue).catch((error: unknown) => {
      if (!(error instanceof JetStreamApiError && error.code === JetStreamApiCodes.ConsumerNotFound))
        throw error;
      return this.manager.consumers.add(WORK_STREAM, config);
    });
    this.declared.add(queue);
  }

  private async work(
    first: JsMsg,
    run: Run,
    draining: AbortSignal,
    held: Map<string, { message: JsMsg }>,
  ): Promise<void> {
    const { subject, info } = first;
    const result = await Promise.resolve()
      .then(() => run(first.json<Order>(), { deliveries: info.deliveryCount, draining }))
      .catch((error: unknown): OrderResult => {
        this.logger.error({ err: error, order: subject }, 'An order failed, and will be run again');
        return 'later';
      });
    const message = held.get(subject)?.message ?? first;
    held.delete(subject);
    if (result === 'done') message.ack();
    else if (typeof result === 'object') message.nak(result.afterMs);
    else if (result !== 'lost') message.nak(result === 'later' ? LATER_MS : undefined);
  }
}
