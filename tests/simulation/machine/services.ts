import { briefings, createRunner } from '#agent';
import {
  Aggregates,
  CheckRunner,
  JOB_QUEUE,
  JobRunner,
  LEADER_QUEUE,
  PostOffice,
  Reactions,
  VERIFIER_QUEUE,
  workerQueue,
  WorkspaceError,
} from '#core';
import { Masker } from '#domain';

const TURNS = { leader: LEADER_QUEUE, worker: workerQueue('default'), verifier: VERIFIER_QUEUE };
const telemetry = { turn: (_mission, _thread, work) => work(), tool: (_call, work) => work() };

/** Wires the product's parts together as the service of that name does, on the simulation's ports. */
export function startService(world, process) {
  const { log, blobs, queue, signals, temporal, workspaces, provider, outsideTools, slots } = world;
  const { service, drains } = process;
  if (service === 'memory') return world.readModels.follow();

  const complain = ({ err }) => err instanceof WorkspaceError || world.caught(err);
  const logger = { info: () => undefined, warn: complain, error: complain };
  const aggregates = new Aggregates(log);
  const post = (process.post = new PostOffice(aggregates, briefings, signals));
  if (service === 'gateway') return;

  const runner = createRunner({
    ...{ aggregates, workspaces, logger, signals, telemetry },
    services: { blobs, outsideTools },
    models: provider,
    secrets: new Masker({ salt: 'salt', shapes: false }),
    providerConcurrency: slots,
    unsandboxed: false,
  });
  drains.push(queue.serve(TURNS[service], slots, (order, context) => runner.run(order, context)));
  if (service === 'verifier') {
    const checks = new CheckRunner({ aggregates, blobs, workspaces, builtIn: {} });
    const jobs = new JobRunner(aggregates, workspaces, checks, logger);
    drains.push(queue.serve(JOB_QUEUE, slots, (order, context) => jobs.run(order, context)));
  }
  if (service === 'leader') {
    const reactions = new Reactions(aggregates, post, queue, temporal.lifecycle);
    drains.push(log.share((stored) => reactions.onCommit(stored)));
    process.activities = { tick: (mission) => reactions.tick(mission) };
  }
}
