import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import getPort, { portNumbers } from 'get-port';
import { ROOT } from '#programs';
import { apiAt } from '../gateway/api.js';
import { eventually, startRig, type Rig, type Run } from '../rig/rig.js';
import { taskOf, use, verdict } from '../rig/scripts.js';
import { inTurn } from '../teams/scene.js';
import { COLLECTOR_KEY, startCollector } from './collector.js';
import { CONFIGURED, maskingCases } from './masking-cases.js';
import { startPrometheus } from './prometheus.js';

let rig: Rig;
let run: Run;
let collector: Awaited<ReturnType<typeof startCollector>>;
let prometheus: Awaited<ReturnType<typeof startPrometheus>>;
let ports: number[];

/** Five in a row, below those that the system hands out. */
async function freePorts() {
  for (;;) {
    const first = await getPort({ port: portNumbers(20_000 + Math.floor(Math.random() * 10_000), 31_000) });
    const rest = [1, 2, 3, 4].map((step) => first + step);
    if ((await Promise.all(rest.map((port) => getPort({ port })))).join() === rest.join())
      return [first, ...rest];
  }
}

const valueOf = async (query: string) => (await prometheus.query(query))[0]?.value;
const reaches = (query: string, value: number) =>
  eventually(`${query} is ${value}`, async () => Math.abs(((await valueOf(query)) ?? NaN) - value) < 1e-9);

beforeAll(async () => {
  [collector, ports] = await Promise.all([startCollector(), freePorts()]);
  rig = await startRig({
    env: {
      OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
      OTEL_EXPORTER_OTLP_HEADERS: `x-key=${COLLECTOR_KEY}`,
      OTEL_RESOURCE_ATTRIBUTES: 'deployment.environment.name=trial',
      MUSTERLOG_OPERATIONS_PORT: String(ports[0]),
      MUSTERLOG_MODEL: 'anthropic/claude-sonnet-4-5',
      DEPLOY_PASSWORD: CONFIGURED,
      MUSTERLOG_FETCH_ALLOW: '127.0.0.1',
    },
  });
  prometheus = await startPrometheus(path.join(rig.stack.home, 'prometheus'), ports);
  await reaches('sum(up)', 5);
  let rejected = false;
  run = await rig.start({
    worker: inTurn(
      use('write_file', { path: 'a.txt', content: 'Private words.' }),
      use('read_file', { path: 'none.txt' }),
    ),
    verifier(request) {
      if (request.step === 0 || rejected || !taskOf(request)) return undefined;
      rejected = true;
      return verdict(request, 'fail');
    },
  });
  expect((await run.settled()).status).toBe('delivered');
}, 600_000);

afterAll(async () => {
  await prometheus?.stop();
  await rig?.stop();
  collector?.close();
});

describe('traces', () => {
  const named = (operation: string) =>
    collector.spans.filter(({ attributes }) => attributes['gen_ai.operation.name'] === operation);
  const parentOf = ({ parentSpanId }) => collector.spans.find(({ spanId }) => spanId === parentSpanId);

  test('one mission is one trace across the services, with every call in it', async () => {
    const { usage } = await rig.client.missions.get(run.id);
    await eventually(
      'every span has come',
      () =>
        named('chat').length === usage.modelCalls &&
        collector.spans.filter((span) => !parentOf(span)).length === 1,
    );
    const { spans } = collector;
    expect(collector.rejections).toEqual([]);
    expect(new Set(spans.map(({ traceId }) => traceId))).toEqual(
      new Set([createHash('sha256').update(run.id).digest('hex').slice(0, 32)]),
    );
    expect(new Set(spans.map(({ spanId }) => spanId)).size).toBe(spans.length);
    expect(spans.find((span) => !parentOf(span))).toMatchObject({
      name: 'mission',
      resource: { 'service.name': 'musterlog-gateway', 'deployment.environment.name': 'trial' },
    });
    expect(new Set(spans.map(({ resource }) => resource['service.name'])).size).toBe(5);
    const sum = (name: string) =>
      named('chat').reduce((total, { attributes }) => total + attributes[`gen_ai.usage.${name}`], 0);
    expect([sum('input_tokens'), sum('output_tokens')]).toEqual([usage.inputTokens, usage.outputTokens]);
  });

  test('calls and tools are under their agent, which is under its order', () => {
    const failed = named('execute_tool').find(({ name }) => name === 'execute_tool read_file');
    expect(failed).toMatchObject({
      status: { code: 2 },
      attributes: { 'error.type': 'tool_error', 'gen_ai.tool.name': 'read_file' },
    });
    expect([parentOf(failed).name, parentOf(parentOf(failed)).name]).toEqual([
      expect.stringMatching(/^invoke_agent \w/),
      'process worker-default',
    ]);
    for (const span of named('chat')) {
      expect(span).toMatchObject({
        name: 'chat claude-sonnet-4-5',
        kind: 3,
        attributes: { 'gen_ai.provider.name': 'anthropic', 'gen_ai.request.model': 'claude-sonnet-4-5' },
      });
      expect(parentOf(span).attributes['gen_ai.conversation.id']).toBe(
        span.attributes['gen_ai.conversation.id'],
      );
    }
  });

  test('they hold nothing that was said, read or written', () => {
    expect(collector.bodies).toContain('write_file');
    expect(collector.bodies).not.toMatch(
      /Reach the goal|Private words|none\.txt|Brief of|All done|The verdict is/,
    );
  });
});

describe('metrics', () => {
  test("agree with the mission's own figures", async () => {
    const { usage } = await rig.client.missions.get(run.id);
    expect(usage.usd).toBeGreaterThan(0);
    await reaches('sum(musterlog_cost_usd_total)', usage.usd!);
    await reaches('sum(musterlog_tokens_total{type="input"})', usage.inputTokens);
    await reaches('sum(musterlog_tokens_total{type="output"})', usage.outputTokens);
    await reaches('sum(musterlog_model_calls_total)', usage.modelCalls);
    await reaches('sum(musterlog_verdicts_total{verdict="fail"})', 1);
    await reaches('sum(musterlog_verdicts_total)', (await run.events('verdictRecorded')).length);
    await reaches('sum(musterlog_missions_ended_total{outcome="delivered"})', 1);
    await apiAt(rig.stack.url, 'mistyped').post('{ me { id } }');
    await reaches('sum(musterlog_requests_refused_total{code="UNAUTHENTICATED"})', 1);
    expect((await apiAt(rig.stack.url, rig.stack.token).http('/metrics')).status).toBe(404);
  });

  test('show a backlog and a lag while their services stand still, and their end', async () => {
    const frozen = [...(await rig.pids('worker')), ...(await rig.pids('memory'))];
    const waiting = 'sum(musterlog_queue_waiting{queue="worker-nobody"})';
    for (const pid of frozen) process.kill(pid, 'SIGSTOP');
    try {
      const members = [
        { id: 'lead', role: 'leader' },
        { id: 'far', role: 'worker', pool: 'nobody' },
        { id: 'verifier', role: 'verifier' },
      ];
      await rig.start({}, { team: { name: 'far', members } });
      await reaches(waiting, 1);
      await eventually('a lag', async () => (await valueOf('musterlog_projection_lag'))! > 0);
    } finally {
      for (const pid of frozen) process.kill(pid, 'SIGCONT');
    }
    await reaches('musterlog_projection_lag', 0);
  });

  const { panels } = JSON.parse(readFileSync(path.join(ROOT, 'docs/grafana-dashboard.json'), 'utf8'));
  test.each<{ title: string; targets: { expr: string; legendFormat?: string }[] }>(panels)(
    'the dashboard has figures for "$title", with the labels that it prints',
    async ({ targets }) => {
      for (const { expr, legendFormat = '' } of targets) {
        const series = await prometheus.query(expr.replace(/\$__(range|rate_interval)/g, '10m'));
        expect(series.filter(({ value }) => Number.isFinite(value))).not.toEqual([]);
        const printed = [...legendFormat.matchAll(/\{\{(\w+)\}\}/g)].map(([, label]) => label!);
        for (const { labels } of series) expect(Object.keys(labels).sort()).toEqual(printed.sort());
      }
    },
  );
});

describe('secrets', () => maskingCases(() => rig));
