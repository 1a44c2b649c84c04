import path from 'node:path';
import { messageOf, programsNamed, programsNeeded, providePrograms, reportOnStderr, ROOT } from '#programs';
import { homeFolder, prepareHome } from './home.js';
import { LaunchError } from './launch-error.js';
import { portSetting } from './ports.js';
import { SERVER_NAMES, type ServerName, SERVERS } from './servers/server.js';
import type { ReadyStack, Service, StackPlan } from './supervisor/protocol.js';
import { spawnSupervisor, type StackControl, type SupervisorProcess } from './supervisor/spawn.js';

const SERVICE_NAMES = ['gateway', 'leader', 'worker', 'verifier', 'memory'];
const MAX_WORKERS = 64;

export interface LaunchOptions {
  /** The settings. This process's by default. */
  env?: NodeJS.ProcessEnv;
  /** Copies of the worker service. */
  workers?: number;
  /** Lets the stack outlive this process. Otherwise it stops when this process ends, however that happens. */
  detach?: boolean;
  /** Receives progress and restarts, which go to stderr by default. */
  report?: (line: string) => void;
  /** A part of a stack, in place of the three servers and the five services. */
  only?: { servers: ServerName[]; services: Service[] };
}

export type LaunchedStack = ReadyStack & StackControl;

/** Fetches missing programs and starts the home's stack. Fails with a LaunchError. */
export async function launchStack(options: LaunchOptions = {}): Promise<LaunchedStack> {
  const { ready, ...control } = await beginLaunch(options);
  return { ...(await ready), ...control };
}

/** Resolves as soon as there is something to stop. */
export async function beginLaunch(options: LaunchOptions): Promise<SupervisorProcess> {
  const { env: settings = process.env, report = reportOnStderr } = options;
  const plan = planFor(options, settings);
  portSetting(settings);
  const home = homeFolder(settings);
  prepareHome(home);
  const programs = options.only
    ? programsNamed(...plan.servers.map((name) => SERVERS[name].program))
    : programsNeeded(settings);
  try {
    const env = await providePrograms(programs, { ...settings, MUSTERLOG_HOME: home }, report);
    return spawnSupervisor(plan, env, report);
  } catch (error) {
    throw new LaunchError('failed', messageOf(error));
  }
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
