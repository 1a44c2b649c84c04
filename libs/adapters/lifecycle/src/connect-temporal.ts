import { fileURLToPath } from 'node:url';
import { Client, Connection } from '@temporalio/client';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { type Lifecycle, type Logger, type TemporalSettings } from '#core';
import type { LifecycleActivities } from '#workflows';
import { TASK_QUEUE, TemporalLifecycle } from './temporal-lifecycle.js';

/** Made by the build, since bundling takes seconds. */
const WORKFLOW_BUNDLE = fileURLToPath(new URL('../../../../workflow-bundle.js', import.meta.url));

export interface Temporal {
  lifecycle: Lifecycle;
  /** Hosts the workflows until `close`. `onFailure` means that this process hosts them no longer. */
  host(activities: LifecycleActivities, onFailure: (error: unknown) => void): Promise<void>;
  /** Rejects unless the server answers for the namespace. */
  check(): Promise<unknown>;
  close(): Promise<void>;
}

export async function connectTemporal(
  { address, namespace, apiKey, tls }: TemporalSettings,
  logger: Logger,
): Promise<Temporal> {
  Runtime.install({
    shutdownSignals: [],
    logger: new DefaultLogger('WARN', ({ message, meta }) => logger.warn({ meta }, message)),
  });
  // gRPC would otherwise wait up to two minutes before it tries a restarted server again.
  const channelArgs = { 'grpc.max_reconnect_backoff_ms': 1000 };
  // Temporal Cloud routes a request that has an API key by this header.
  const server = { address, apiKey, tls, metadata: { 'temporal-namespace': namespace } };
  const [connection, native] = await Promise.all([
    Connection.connect({ ...server, channelArgs }),
    NativeConnection.connect(server),
  ]);
  let hosting: { worker: Worker; stopped: Promise<void> } | undefined;
  return {
    lifecycle: new TemporalLifecycle(new Client({ connection, namespace })),
    async host(activities, onFailure) {
      const worker = await Worker.create({
        connection: native,
        namespace,
        taskQueue: TASK_QUEUE,
        workflowBundle: { codePath: WORKFLOW_BUNDLE },
        activities,
        maxCachedWorkflows: 500,
        stickyQueueScheduleToStartTimeout: '1 second',
        shutdownGraceTime: '2 seconds',
      });
      hosting = { worker, stopped: worker.run().catch(onFailure) };
    },
    check: () =>
      connection.withDeadline(Date.now() + 2000, () =>
        connection.workflowService.describeNamespace({ namespace }),
      ),
    async close() {
      if (hosting?.worker.getState() === 'RUNNING') hosting.worker.shutdown();
      await hosting?.stopped;
      await Promise.all([connection.close(), native.close()]);
    },
  };
}
