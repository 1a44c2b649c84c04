import { createHash, randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import {
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
  TraceFlags,
  type Attributes,
  type Context,
  type Span,
  type SpanContext,
  type Tracer,
} from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { globalErrorHandler, setGlobalErrorHandler } from '@opentelemetry/core';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import {
  defaultResource,
  detectResources,
  resourceAttributesEnvDetector,
  serviceNameEnvDetector,
  resourceFromAttributes,
} from '@opentelemetry/resources';
import {
  BatchSpanProcessor,
  RandomIdGenerator,
  TraceIdRatioBasedSampler,
  TracerProvider,
} from '@opentelemetry/sdk-trace';
import { ERROR_TYPE, SERVICE, type Described } from './conventions.js';
import type { Observed } from './start-telemetry.js';

/** A collector that is away must not hold up a shutdown. */
const FLUSH_MS = 3000;
const COMPLAIN_EVERY_MS = 60_000;

/** Every process works out the same ids, so a mission is one trace through any restart, with nothing stored or sent. */
export function rootOf(mission: string): SpanContext {
  const hash = createHash('sha256').update(mission).digest('hex');
  return { traceId: hash.slice(0, 32), spanId: hash.slice(32, 48), traceFlags: TraceFlags.SAMPLED };
}

/** A share goes by the trace's id alone, so a mission is kept whole or not at all. */
function sampledShare({
  OTEL_TRACES_SAMPLER: sampler = '',
  OTEL_TRACES_SAMPLER_ARG: given = '',
}: NodeJS.ProcessEnv): number {
  if (sampler.trim().endsWith('always_off')) return 0;
  const share = parseFloat(given);
  return sampler.trim().endsWith('traceidratio') && share >= 0 ? share : 1;
}

/** Makes this process's spans, and sends them to the collector. */
export class Spans {
  private readonly contexts = new AsyncLocalStorageContextManager().enable();
  private readonly provider: TracerProvider;
  private readonly tracer: Tracer;
  /** The ids of the span that is being started, where they are not left to chance. */
  private ids?: SpanContext;

  constructor({ name, logger }: Observed) {
    const { env } = process;
    if ((env.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL ?? env.OTEL_EXPORTER_OTLP_PROTOCOL)?.trim() === 'grpc')
      logger.warn(
        {},
        "Traces are sent over HTTP, not gRPC. Name the collector's HTTP port, which is usually 4318",
      );
    let complainedAt = -Infinity;
    setGlobalErrorHandler((error) => {
      if (Date.now() - complainedAt < COMPLAIN_EVERY_MS) return;
      complainedAt = Date.now();
      logger.warn({ err: error }, 'Traces could not be sent');
    });
    const random = new RandomIdGenerator();
    const own = {
      [SERVICE.name]: `musterlog-${name}`,
      [SERVICE.namespace]: 'musterlog',
      [SERVICE.instance]: randomUUID(),
    };
    this.provider = new TracerProvider({
      resource: defaultResource()
        .merge(resourceFromAttributes(own))
        .merge(detectResources({ detectors: [resourceAttributesEnvDetector, serviceNameEnvDetector] })),
      sampler: new TraceIdRatioBasedSampler(sampledShare(env)),
      idGenerator: {
        generateTraceId: () => this.ids?.traceId ?? random.generateTraceId(),
        generateSpanId: () => this.ids?.spanId ?? random.generateSpanId(),
      },
      spanProcessors: [
        new BatchSpanProcessor({ exporter: new OTLPTraceExporter(), scheduledDelayMillis: 1000 }),
      ],
    });
    this.tracer = this.provider.getTracer('musterlog');
  }

  get active(): Span | undefined {
    return trace.getSpan(this.contexts.active());
  }

  /** The active span, if it is open and in that mission's trace. */
  activeIn(mission: string): Span | undefined {
    const { active } = this;
    return active?.isRecording() && active.spanContext().traceId === rootOf(mission).traceId
      ? active
      : undefined;
  }

  /** Under the active span of that mission, or else under its root. With no mission, under whatever is active. */
  async run<Result>(
    { name, attributes }: Described,
    { kind = SpanKind.INTERNAL, mission }: { kind?: SpanKind; mission?: string },
    work: () => Promise<Result>,
    outcomeOf: (result: Result) => Attributes = () => ({}),
  ): Promise<Result> {
    const parent = this.parentFor(mission);
    const span = this.tracer.startSpan(name, { kind, attributes }, parent);
    let outcome: Attributes = {};
    try {
      const result = await this.contexts.with(trace.setSpan(parent, span), work);
      outcome = outcomeOf(result);
      return result;
    } catch (error) {
      // Its message may quote a user or a model.
      outcome = { [ERROR_TYPE]: error instanceof Error ? error.constructor.name : '_OTHER' };
      throw error;
    } finally {
      if (outcome[ERROR_TYPE] !== undefined) span.setStatus({ code: SpanStatusCode.ERROR });
      span.setAttributes(outcome).end();
    }
  }

  /** A span that has just ended. A mission's root is that of its start, so its trace can be read while it runs. */
  record({ name, attributes }: Described, mission: string, startTime: number, isRoot: boolean): void {
    this.ids = isRoot ? rootOf(mission) : undefined;
    const parent = isRoot ? ROOT_CONTEXT : this.parentFor(mission);
    this.tracer
      .startSpan(isRoot ? 'mission' : name, { kind: SpanKind.PRODUCER, attributes, startTime }, parent)
      .end();
    this.ids = undefined;
  }

  async close(): Promise<void> {
    await Promise.race([this.provider.shutdown().catch(globalErrorHandler), delay(FLUSH_MS)]);
  }

  private parentFor(mission: string | undefined): Context {
    if (mission === undefined || this.activeIn(mission)) return this.contexts.active();
    return trace.setSpanContext(ROOT_CONTEXT, { ...rootOf(mission), isRemote: true });
  }
}
