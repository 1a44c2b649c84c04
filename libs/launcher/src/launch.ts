import { type ChildProcess, spawn } from 'node:child_process';
import path from 'node:path';
import { messageOf, programsNamed, programsNeeded, providePrograms, reportOnStderr, ROOT } from '#programs';
import { homeFolder, logsFolder, prepareHome } from './home.js';
import { LaunchError } from './launch-error.js';
import { portSetting } from './ports.js';
import { clearOrphans } from './running-stack.js';
import { SERVER_NAMES, type ServerName, SERVERS } from './servers/server.js';
import type { ReadyStack, Service, StackPlan, SupervisorMessage } from './supervisor/protocol.js';

const SERVICE_NAMES = ['gateway', 'leader', 'worker', 'verifier', 'memory'];
const MAX_WORKERS = 64;

export interface LaunchOptions {
  /** The settings. This process's by default. */
  env?: NodeJS.ProcessEnv;
  /** Copies of the worker service. */
  workers?: number;
  /** Lets the stack outlive this process. Otherwise it stops when this process ends, however that happens. */
  detach?: boolean;
  /** Stops the stack, or its start. */
  signal?: AbortSignal;
  /** Receives progress and restarts, which go to stderr by default. */
  report?: (line: string) => void;
  /** A part of a stack, in place of the three servers and the five services. */
  only?: { servers: ServerName[]; services: Service[] };
}

export interface LaunchedStack extends ReadyStack {
  /** Resolves once no process of the stack is left. */
  stop(): Promise<void>;
  /** Resolves when the stack has stopped for any reason, with the failure if nobody asked it to. */
  ended: Promise<LaunchError | undefined>;
}

/** Fetches missing programs and starts the home's stack under a supervisor process. Fails with a LaunchError. */
export async function launchStack(options: LaunchOptions = {}): Promise<LaunchedStack> {
  const { env: settings = process.env, signal, report = reportOnStderr } = options;
  const plan = planFor(options, settings);
  portSetting(settings);
  const home = homeFolder(settings);
  prepareHome(home);
  const programs = options.only
    ? programsNamed(...plan.servers.map((name) => SERVERS[name].program))
    : programsNeeded(settings);
  const env = await providePrograms(programs, { ...settings, MUSTERLOG_HOME: home }, report).catch(
    (error: unknown) => {
      throw new LaunchError('failed', messageOf(error));
    },
  );
  if (signal?.aborted) throw interrupted();

  // In a session of its own, so that a terminal's Ctrl-C cannot stop the servers before the services.
  const supervisor = spawn(process.execPath, [path.join(ROOT, 'dist/libs/launcher/src/supervisor/main.js')], {
    env,
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  const { ready, ended } = follow(supervisor, home, report);
  const stop = async () => {
    supervisor.ref();
    supervisor.kill('SIGTERM');
    await ended;
  };
  signal?.addEventListener('abort', () => void stop());
  supervisor.send(plan, () => undefined); // If it cannot be sent, the supervisor's end says why.

  const outcome = await Promise.race([ready, ended]);
  if (!outcome || outcome instanceof LaunchError) throw outcome ?? interrupted();
  if (plan.detach) {
    supervisor.stderr?.destroy();
    supervisor.disconnect();
    supervisor.unref();
  }
  return { ...outcome, stop, ended };
}

function interrupted(): LaunchError {
  return new LaunchError('interrupted', 'The stack was stopped before it was ready.');
}

function planFor({ workers = 1, detach = false, only }: LaunchOptions, env: NodeJS.ProcessEnv): StackPlan {
  if (!Number.isInteger(workers) || workers < 1 || workers > MAX_WORKERS) {
    throw new LaunchError('bad-setting', `The number of workers must be from 1 to ${MAX_WORKERS}.`);
  }
  const services = SERVICE_NAMES.map((name) => ({
    name,
    entry: path.join(ROOT, 'dist/apps', name, 'src/main.js'),
    copies: name === 'worker' ? workers : 1,
  }));
  const servers = (only?.servers ?? SERVER_NAMES).filter((name) => !env[SERVERS[name].setting]);
  return { servers, services: only?.services ?? services, detach };
}

function follow(supervisor: ChildProcess, home: string, report: (line: string) => void) {
  const ready = Promise.withResolvers<ReadyStack>();
  let failure: LaunchError | undefined;
  let stderr = '';
  supervisor.stderr?.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  supervisor.on('error', (error) => (failure = new LaunchError('failed', error.message)));
  supervisor.on('message', (message: SupervisorMessage) => {
    if (message.type === 'ready') ready.resolve(message.stack);
    else if (message.type === 'notice') report(message.line);
    else failure = new LaunchError(message.code, message.message);
  });

  const ended = new Promise((resolve) => {
    supervisor.once('close', resolve);
    // Node emits no 'close' once this side has disconnected.
    supervisor.once('exit', () => {
      if (supervisor.stderr?.destroyed && !supervisor.connected) resolve(undefined);
    });
  }).then(async () => {
    const { exitCode, signalCode } = supervisor;
    if (failure || exitCode === 0 || signalCode === 'SIGTERM') return failure;
    await clearOrphans(home);
    const how = signalCode ?? `exit code ${exitCode ?? 1}`;
    return new LaunchError(
      'failed',
      `The supervisor died (${how}). Logs are in ${logsFolder(home)}.\n${stderr}`.trim(),
    );
  });
  return { ready: ready.promise, ended };
}
