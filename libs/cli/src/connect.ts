import { existsSync } from 'node:fs';
import path from 'node:path';
import { MusterlogClient, MusterlogError, type ClientOptions } from '#client';
import { findStack, homeFolder, LaunchError, launchStack, withStack, type StackAddress } from '#launcher';
import { UsageError } from './failures.js';
import type { Output } from './output.js';

export interface Gateway {
  client: MusterlogClient;
  /** Its stack stops when this command ends. */
  temporary: boolean;
}

const STARTING =
  'No stack is running, so one starts for this command. `musterlog up --detach` keeps one running.';
/** A remote gateway that has never answered is more likely a wrong address than a restart. */
const FIRST_CONTACT_SECONDS = 5;

export function clientFor({ url, token }: StackAddress, more?: Partial<ClientOptions>): MusterlogClient {
  return new MusterlogClient({ url, token, channel: 'cli', ...more });
}

async function remoteGateway(url: string): Promise<StackAddress> {
  if (!/^https?:\/\/./i.test(url)) throw new UsageError('MUSTERLOG_URL must start with http:// or https://.');
  // This home's own token goes to this home's own gateway, and to no other.
  const local = process.env.MUSTERLOG_TOKEN?.trim() ? undefined : await findStack();
  const token =
    local && local.url === URL.parse(url)?.origin ? local.token : process.env.MUSTERLOG_TOKEN?.trim();
  if (!token) throw new UsageError("MUSTERLOG_URL is set, so set MUSTERLOG_TOKEN to that gateway's token.");
  await clientFor({ url, token }, { retrySeconds: FIRST_CONTACT_SECONDS }).system();
  return { url, token };
}

/** The gateway that MUSTERLOG_URL names, or else this home's, if it runs. */
export function findAddress(): Promise<StackAddress | undefined> {
  const url = process.env.MUSTERLOG_URL?.trim();
  return url ? remoteGateway(url) : findStack();
}

export async function findGateway(): Promise<Gateway | undefined> {
  const address = await findAddress();
  return address && { client: clientFor(address), temporary: false };
}

export function withTemporaryStack<Result>(
  out: Output,
  work: (gateway: Gateway) => Promise<Result>,
): Promise<Result> {
  out.note(STARTING);
  return withStack({}, (stack) => work({ client: clientFor(stack), temporary: stack.temporary }));
}

/** For work that any home can do, also one that has never run. */
export async function withClient<Result>(
  out: Output,
  work: (client: MusterlogClient) => Promise<Result>,
): Promise<Result> {
  const gateway = await findGateway();
  return gateway ? work(gateway.client) : withTemporaryStack(out, ({ client }) => work(client));
}

/** The stack stays up afterwards, unless the work fails. */
export async function withLastingStack<Result>(
  out: Output,
  work: (gateway: Gateway) => Promise<Result>,
): Promise<Result> {
  out.note('No stack is running, so one starts in the background. `musterlog down` stops it.');
  const stack = await launchStack({ detach: true }).catch((error: unknown) => {
    if (error instanceof LaunchError && error.code === 'already-running') return undefined;
    throw error;
  });
  if (!stack) return withTemporaryStack(out, work); // It finds the one that another command has just started.
  try {
    return await work({ client: clientFor(stack), temporary: false });
  } catch (error) {
    await stack.stop();
    throw error;
  }
}

export const hasRun = (): boolean =>
  Boolean(process.env.NATS_URL) || existsSync(path.join(homeFolder(process.env), 'nats'));

/**
 * For work on what is already stored. A home that has never run holds nothing, so no stack is started to ask it.
 * @param ifUnused Gives the result in that case.
 */
export async function withStoredData<Result>(
  out: Output,
  ifUnused: () => Result,
  work: (gateway: Gateway) => Promise<Result>,
): Promise<Result> {
  const gateway = await findGateway();
  if (gateway) return work(gateway);
  return hasRun() ? withTemporaryStack(out, work) : ifUnused();
}

/** For work on one mission or schedule. */
export function withExisting<Result>(
  out: Output,
  kind: 'mission' | 'schedule',
  id: string,
  work: (gateway: Gateway) => Promise<Result>,
): Promise<Result> {
  const missing = (): never => {
    const list = kind === 'mission' ? 'list' : 'schedule list';
    throw new MusterlogError(
      'NOT_FOUND',
      `There is no ${kind} ${JSON.stringify(id)}. \`musterlog ${list}\` shows the ids.`,
    );
  };
  if (!/^[\w-]{1,100}$/.test(id)) missing();
  return withStoredData(out, missing, work);
}
