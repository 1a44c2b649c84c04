import type { Counter, Meter } from '@opentelemetry/api';
import { MODEL_DURATION, MODEL_TOKENS } from './conventions.js';

const doubling = (first: number, factor: number): number[] =>
  Array.from({ length: 14 }, (_, index) => first * factor ** index);

/** Dashboards and alarms are written against these names. Prometheus's form of a counter ends in `_total`. */
export function instrumentsOf(meter: Meter) {
  /** A series that first appears at 1 shows no increase, so those that can be foreseen start at 0. */
  function counter(name: string, description: string, label?: string, values: string[] = []): Counter {
    const made = meter.createCounter(`musterlog_${name}`, { description });
    for (const value of values) made.add(0, label === undefined ? {} : { [label]: value });
    return made;
  }
  const gauge = (name: string, description: string) =>
    meter.createObservableGauge(`musterlog_${name}`, { description });
  return {
    started: counter('missions_started', 'Missions that have started.', undefined, ['']),
    ended: counter('missions_ended', 'Missions that have ended.', 'outcome', [
      'delivered',
      'answered',
      'failed',
      'stopped',
    ]),
    verdicts: counter('verdicts', "Verifiers' verdicts.", 'verdict', ['pass', 'fail', 'inconclusive']),
    commits: counter('commits', 'Commits that this process has added to the log.', undefined, ['']),
    modelCalls: counter('model_calls', 'Calls to models, by how they ended.'),
    tokens: counter('tokens', 'Tokens of answered calls. Those of the cache are part of the input too.'),
    cost: counter('cost_usd', 'What answered calls cost, where the price is known.'),
    toolCalls: counter('tool_calls', 'Tools that were run.'),
    turnedAway: counter('requests_refused', 'Requests that were turned away.', 'code', [
      'UNAUTHENTICATED',
      'FORBIDDEN',
      'RATE_LIMITED',
    ]),
    duration: meter.createHistogram(MODEL_DURATION, {
      description: 'How long calls to models took, in seconds.',
      unit: 's',
      advice: { explicitBucketBoundaries: doubling(0.04, 2) },
    }),
    usage: meter.createHistogram(MODEL_TOKENS, {
      description: 'Tokens in each answered call.',
      unit: '{token}',
      advice: { explicitBucketBoundaries: doubling(1, 4) },
    }),
    waiting: gauge('queue_waiting', 'Orders that no runner has taken.'),
    running: gauge('queue_running', 'Orders that were taken and have not ended.'),
    lag: gauge('projection_lag', 'Commits of the log that the read models do not hold yet.'),
    memory: gauge('memory_bytes', "The process's resident memory."),
  };
}
