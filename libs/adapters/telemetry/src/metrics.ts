import { PrometheusExporter } from '@opentelemetry/exporter-prometheus';
import { AggregationTemporality, InstrumentType, MeterProvider } from '@opentelemetry/sdk-metrics';
import { overriding, type EventLog, type Models, type Telemetry } from '#core';
import type { MissionEvent } from '#domain';
import { chatLabels, ERROR_TYPE, TOKEN_TYPE } from './conventions.js';
import { instrumentsOf } from './instruments.js';
import type { Observed } from './start-telemetry.js';

type Instruments = ReturnType<typeof instrumentsOf>;

/** Well within a scrape's time, so that a server which is away costs only its own figures. */
const ANSWER_MS = 3000;

function answerOf<Value>(asked: Promise<Value>): Promise<Value | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ANSWER_MS, undefined);
    void asked.then(resolve, () => resolve(undefined)).finally(() => clearTimeout(timer));
  });
}

/** A gauge that could not be read is left out, where the SDK would repeat its last value. */
class Exporter extends PrometheusExporter {
  override selectAggregationTemporality(type: InstrumentType): AggregationTemporality {
    return type === InstrumentType.OBSERVABLE_GAUGE
      ? AggregationTemporality.DELTA
      : AggregationTemporality.CUMULATIVE;
  }
}

/** Only the process that stores a commit counts it, so sums over all processes count each once. */
function countedLog(log: EventLog, { commits, started, ended, verdicts }: Instruments): EventLog {
  return overriding(log, {
    async append(commit, after) {
      const stored = await log.append(commit, after);
      if (stored) commits.add(1);
      for (const event of stored && commit.aggregate.kind === 'mission'
        ? (commit.events as MissionEvent[])
        : []) {
        if (event.type === 'missionStarted') started.add(1);
        if (event.type === 'missionEnded') ended.add(1, { outcome: event.outcome });
        if (event.type === 'verdictRecorded') verdicts.add(1, { verdict: event.verdict.verdict });
      }
      return stored;
    },
  });
}

function countedModels(models: Models, { modelCalls, tokens, cost, duration, usage }: Instruments): Models {
  return overriding(models, {
    async call(request, options) {
      const { model } = request;
      const began = performance.now();
      const result = await models.call(request, options);
      const labels = chatLabels(model);
      const failure = result.ok ? undefined : result.failure.kind;
      duration.record((performance.now() - began) / 1000, {
        ...labels,
        ...(failure && { [ERROR_TYPE]: failure }),
      });
      modelCalls.add(1, { model, outcome: failure ?? 'answered' });
      if (!result.ok) return result;
      const { inputTokens: input, outputTokens: output, cacheReadTokens, cacheWriteTokens } = result.usage;
      for (const [type, count] of Object.entries({ input, output }))
        usage.record(count, { ...labels, [TOKEN_TYPE]: type });
      const all = { input, output, cache_read: cacheReadTokens, cache_write: cacheWriteTokens };
      for (const [type, count] of Object.entries(all)) tokens.add(count, { model, type });
      if (result.microUsd !== null) cost.add(result.microUsd / 1e6, { model });
      return result;
    },
  });
}

export function withMetrics(inner: Telemetry, { name, operations }: Observed): Telemetry {
  const exporter = new Exporter({
    preventServerStart: true,
    withoutScopeInfo: true,
    withoutTargetInfo: true,
  });
  const instruments = instrumentsOf(new MeterProvider({ readers: [exporter] }).getMeter('musterlog'));
  const { waiting, running, lag, memory, toolCalls, turnedAway } = instruments;
  memory.addCallback((gauge) => gauge.observe(process.memoryUsage.rss(), { service: name }));
  operations.route('/metrics', (request, response) => exporter.getMetricsRequestHandler(request, response));
  return {
    ...inner,
    bus(bus) {
      // The queues are the same from everywhere, and there may be many workers.
      for (const [gauge, field] of name === 'leader'
        ? ([
            [waiting, 'waiting'],
            [running, 'running'],
          ] as const)
        : []) {
        gauge.addCallback(async (result) => {
          for (const backlog of (await answerOf(bus.queue.backlogs())) ?? [])
            result.observe(backlog[field], { queue: backlog.queue });
        });
      }
      return inner.bus(bus);
    },
    log: (log) => inner.log(countedLog(log, instruments)),
    models: (models) => inner.models(countedModels(models, instruments)),
    async tool(call, work) {
      const result = await inner.tool(call, work);
      toolCalls.add(1, { tool: call.name, outcome: result.isError ? 'error' : 'ok' });
      return result;
    },
    watchProjection(commitsBehind) {
      lag.addCallback(async (result) => {
        const behind = await answerOf(commitsBehind());
        if (behind !== undefined) result.observe(behind);
      });
    },
    turnedAway: (code) => turnedAway.add(1, { code }),
  };
}
