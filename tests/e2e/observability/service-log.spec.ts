import { createHash } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { ROOT } from '#programs';
import { COLLECTOR_KEY, startCollector } from './collector.js';

const PASSWORD = 'bus p@ss "word" 7';
/** A service that needs no server. It logs a fault in a turn of each mission, and is then told to stop. */
const SERVICE = `
import { registerHooks } from 'node:module';
let loaded = false;
registerHooks({ resolve: (name, context, next) => ((loaded ||= name.startsWith('@opentelemetry')), next(name, context)) });
const [{ runService }, { startTelemetry }] = [await import('#platform'), await import('#telemetry')];
await runService('worker', async ({ logger, telemetry }) => {
  const thread = { id: 'thread-1', turnNumber: 1, profile: { agent: 'ada', role: 'worker', model: 'gemini/pro' } };
  const err = new Error(process.env.NATS_URL + ' refused ' + ${JSON.stringify(PASSWORD)} + ' and ${COLLECTOR_KEY}');
  for (let n = 0; n < 40; n++) await telemetry.turn('m-' + n, thread, async () => logger.warn({ err, loaded }, 'It failed'));
  return { close: async () => undefined };
}, startTelemetry);
process.emit('SIGTERM');`;

async function serve(env: (url: string) => Record<string, string>) {
  const collector = await startCollector();
  const { stdout } = await execa(process.execPath, ['--input-type=module', '--eval', SERVICE], {
    cwd: ROOT,
    extendEnv: false,
    env: {
      NATS_URL: `nats://bus:${encodeURIComponent(PASSWORD)}@bus.test`,
      OTEL_EXPORTER_OTLP_HEADERS: `x-key=${COLLECTOR_KEY}`,
      ...env(collector.url),
    },
  }).finally(collector.close);
  return { ...collector, lines: stdout.split('\n').map((line) => JSON.parse(line)) };
}

test('lines are JSON, with secrets masked and the ids of their span, which is sent before the process ends', async () => {
  const { lines, spans } = await serve((url) => ({ OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${url}/v1/traces` }));
  const traceId = createHash('sha256').update('m-0').digest('hex').slice(0, 32);
  expect(spans[0]).toMatchObject({ traceId, attributes: { 'gen_ai.provider.name': 'gcp.gemini' } });
  expect(lines[0]).toMatchObject({
    name: 'worker',
    loaded: true,
    trace_id: traceId,
    span_id: spans[0].spanId,
  });
  expect(lines[0].err.message.replace(/\[secret:\w{8}\]/g, '#')).toBe(
    'nats://bus:#@bus.test refused # and #',
  );
  expect(spans).toHaveLength(40);
});

test.each([
  () => ({}),
  (url: string) => ({ OTEL_EXPORTER_OTLP_ENDPOINT: url, OTEL_SDK_DISABLED: 'true' }),
  (url: string) => ({ OTEL_EXPORTER_OTLP_ENDPOINT: url, OTEL_TRACES_EXPORTER: 'none' }),
])('OpenTelemetry is not even loaded unless it is asked for (%#)', async (env) => {
  const { lines, spans } = await serve(env);
  expect([lines[0].loaded, lines[0].trace_id, spans]).toEqual([false, undefined, []]);
});

test('a sampler keeps some missions', async () => {
  const sampler = { OTEL_TRACES_SAMPLER: 'parentbased_traceidratio', OTEL_TRACES_SAMPLER_ARG: '0.5' };
  const { spans } = await serve((url) => ({ OTEL_EXPORTER_OTLP_ENDPOINT: url, ...sampler }));
  expect(spans.length).toBeGreaterThan(10);
  expect(spans.length).toBeLessThan(30);
});

test('a collector that refuses is complained of, and stops nothing', async () => {
  const { lines } = await serve((url) => ({ OTEL_EXPORTER_OTLP_ENDPOINT: `${url}/wrong` }));
  expect(lines.filter(({ msg }) => msg === 'Traces could not be sent')).toHaveLength(1);
});
