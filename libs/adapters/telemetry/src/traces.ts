import { SpanKind } from '@opentelemetry/api';
import { overriding, type EventLog, type LogFeed, type Order, type Telemetry, type WorkQueue } from '#core';
import {
  chat,
  chatResult,
  commitAttributes,
  commitSpan,
  ERROR_TYPE,
  executeTool,
  invokeAgent,
  orderSpan,
} from './conventions.js';
import { Spans } from './spans.js';
import type { Observed } from './start-telemetry.js';

function missionOf(order: Order): string | undefined {
  if ('mission' in order) return order.mission;
  return order.kind === 'file' && order.scope.kind === 'mission' ? order.scope.id : undefined;
}

function tracedQueue(queue: WorkQueue, spans: Spans): WorkQueue {
  function traced<Result>(
    operation: 'send' | 'process',
    name: string,
    order: Order,
    work: () => Promise<Result>,
  ) {
    const mission = missionOf(order);
    if (mission === undefined) return work();
    const kind = operation === 'send' ? SpanKind.PRODUCER : SpanKind.CONSUMER;
    return spans.run(orderSpan(operation, name, mission, order), { kind, mission }, work);
  }
  return overriding(queue, {
    publish: (name, order, ...rest) => traced('send', name, order, () => queue.publish(name, order, ...rest)),
    serve: (name, slots, run, ...rest) =>
      queue.serve(
        name,
        slots,
        (order, context) => traced('process', name, order, () => run(order, context)),
        ...rest,
      ),
  });
}

/** Threads commit at every step, and their turns have spans already. */
function tracedFeed(feed: LogFeed, spans: Spans): LogFeed {
  return overriding(feed, {
    share: (name, handle, ...rest) =>
      feed.share(
        name,
        (stored) => {
          const { kind, ownerId: mission } = stored.commit.aggregate;
          if (kind !== 'mission') return handle(stored);
          return spans.run(commitSpan('process', stored.commit), { kind: SpanKind.CONSUMER, mission }, () =>
            handle(stored),
          );
        },
        ...rest,
      ),
  });
}

/** A commit is an event of the span that made it. One that a person or an alarm made is a span of its own. */
function tracedLog(log: EventLog, spans: Spans): EventLog {
  return overriding(log, {
    async append(commit, after) {
      const began = Date.now();
      const stored = await log.append(commit, after);
      const { ownerKind, ownerId: mission, kind } = commit.aggregate;
      if (!stored || ownerKind !== 'mission') return stored;
      const active = spans.activeIn(mission);
      if (active) active.addEvent('commit', commitAttributes(commit));
      else
        spans.record(commitSpan('send', commit), mission, began, kind === 'mission' && commit.version === 1);
      return stored;
    },
  });
}

export function withTraces(inner: Telemetry, service: Observed): Telemetry {
  const spans = new Spans(service);
  return {
    ...inner,
    bus: (bus) =>
      inner.bus(overriding(bus, { queue: tracedQueue(bus.queue, spans), feed: tracedFeed(bus.feed, spans) })),
    log: (log) => inner.log(tracedLog(log, spans)),
    models: (models) =>
      inner.models(
        overriding(models, {
          call: (request, options) =>
            spans.run(
              chat(request),
              { kind: SpanKind.CLIENT },
              () => models.call(request, options),
              chatResult,
            ),
        }),
      ),
    turn: (mission, thread, work) =>
      spans.run(invokeAgent(mission, thread), { mission }, () => inner.turn(mission, thread, work)),
    tool: (call, work) =>
      spans.run(
        executeTool(call),
        {},
        () => inner.tool(call, work),
        ({ isError }) => (isError ? { [ERROR_TYPE]: 'tool_error' } : {}),
      ),
    logFields() {
      const { traceId, spanId } = spans.active?.spanContext() ?? {};
      return { trace_id: traceId, span_id: spanId };
    },
    close: () => spans.close(),
  };
}
