import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Logger, Telemetry } from '#core';

export interface Observed {
  name: string;
  logger: Logger;
  settings: { MUSTERLOG_OPERATIONS_PORT?: number };
  operations: {
    route(path: string, handle: (request: IncomingMessage, response: ServerResponse) => void): void;
  };
}

const NONE: Telemetry = {
  bus: (bus) => bus,
  log: (log) => log,
  models: (models) => models,
  turn: (_mission, _thread, work) => work(),
  tool: (_call, work) => work(),
  watchProjection: () => undefined,
  turnedAway: () => undefined,
  logFields: () => ({}),
  close: () => Promise.resolve(),
};

function wantsTraces(env: NodeJS.ProcessEnv): boolean {
  const read = (name: string): string => env[name]?.trim().toLowerCase() ?? '';
  if (read('OTEL_SDK_DISABLED') === 'true') return false;
  if (read('OTEL_TRACES_EXPORTER') !== '')
    return read('OTEL_TRACES_EXPORTER')
      .split(/\s*,\s*/)
      .includes('otlp');
  return read('OTEL_EXPORTER_OTLP_ENDPOINT') + read('OTEL_EXPORTER_OTLP_TRACES_ENDPOINT') !== '';
}

/** What nobody has asked for is not even loaded. */
export async function startTelemetry(service: Observed): Promise<Telemetry> {
  let telemetry = NONE;
  if (service.settings.MUSTERLOG_OPERATIONS_PORT !== undefined)
    telemetry = (await import('./metrics.js')).withMetrics(telemetry, service);
  if (wantsTraces(process.env)) telemetry = (await import('./traces.js')).withTraces(telemetry, service);
  return telemetry;
}
