import type { Consumer, ConsumerMessages, JsMsg } from '@nats-io/jetstream';

const SILENCE_MS = 2500;

/**
 * An ordered consumer's messages, which end if it falls silent and cannot be asked why. It lives on one node of a
 * cluster, and the client would wait for that node for ever.
 */
export async function* watchedMessages(consumer: Consumer, messages: ConsumerMessages): AsyncIterable<JsMsg> {
  let heard = false;
  const listen = async (): Promise<void> => {
    for await (const { type } of messages.status()) heard ||= type === 'heartbeat';
  };
  listen().catch(() => undefined);
  const watching = setInterval(() => {
    if (!heard) consumer.info().catch(() => messages.stop());
    heard = false;
  }, SILENCE_MS).unref();
  try {
    for await (const message of messages) {
      heard = true;
      yield message;
    }
  } finally {
    clearInterval(watching);
    messages.stop();
  }
}
