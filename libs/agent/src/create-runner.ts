import {
  PostOffice,
  type Aggregates,
  type Logger,
  type Models,
  type Signals,
  type Telemetry,
  type Workspaces,
} from '#core';
import type { Masker } from '#domain';
import { briefings } from './briefing/briefings.js';
import { ProviderGate } from './loop/provider-gate.js';
import { TurnRunner } from './loop/turn-runner.js';
import type { Services } from './services.js';
import { withRemoteAgents } from './remote/go-between.js';

export interface RunnerOptions {
  aggregates: Aggregates;
  signals: Signals;
  models: Models;
  workspaces: Workspaces;
  services: Services;
  logger: Logger;
  secrets: Masker;
  telemetry: Telemetry;
  providerConcurrency: number;
  unsandboxed: boolean;
}

export function createRunner({ providerConcurrency, ...options }: RunnerOptions): TurnRunner {
  const { aggregates, signals } = options;
  const post = new PostOffice(aggregates, briefings, signals);
  const models = withRemoteAgents(options.models);
  return new TurnRunner({ ...options, models, post, gate: new ProviderGate(providerConcurrency, signals) });
}
