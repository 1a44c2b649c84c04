import { setTimeout as sleep } from 'node:timers/promises';
import { type Db, MongoClient, MongoServerError } from 'mongodb';
import { privateFolder, secret } from '../home.js';
import { LOOPBACK } from '../ports.js';
import type { ServerSetup } from './server.js';

const NAME = 'musterlog';
const AUTHENTICATION_FAILED = 18;
const ALREADY_INITIALIZED = 23;
/** Refusals of a node that is still loading or storing its replica set's settings. */
const NOT_YET = new Set<unknown>([94, 109]);

/** A replica set of one node, because transactions need one. */
export function mongodbSetup(home: string, port: number): ServerSetup {
  const folder = privateFolder(home, 'mongodb');
  const host = `${LOOPBACK}:${port}`;
  const password = secret(home, 'mongodb-password').value;
  const address = `mongodb://${NAME}:${password}@${host}/${NAME}?authSource=admin&directConnection=true`;
  return {
    address,
    args: [
      ...['--bind_ip', LOOPBACK, '--port', String(port), '--nounixsocket', '--quiet'],
      ...['--dbpath', folder, '--wiredTigerCacheSizeGB', '0.5'],
      ...['--replSet', NAME, '--oplogSize', '128', '--auth', '--keyFile', secret(home, 'mongodb-key').file],
      ...['--setParameter', 'diagnosticDataCollectionEnabled=false'],
      // There is no other node to hand over to.
      ...['--setParameter', 'shutdownTimeoutMillisForSignaledShutdown=0'],
    ],
    folder,
    readyText: /mongod startup complete/,
    async afterStart(signal) {
      try {
        await asAdmin(address, (admin) => becomePrimary(admin, host, signal));
      } catch (error) {
        if (codeOf(error) !== AUTHENTICATION_FAILED) throw error;
        // Until its first user exists, mongod lets loopback set it up.
        await asAdmin(`mongodb://${host}/?directConnection=true`, async (admin) => {
          await becomePrimary(admin, host, signal);
          await admin.command({ createUser: NAME, pwd: password, roles: ['root'] });
        });
      }
      await asAdmin(address, indexOnTightDisk);
    },
  };
}

/** By default no index is made with under 500 MB free, and nothing is projected without them. Older servers have no such rule. */
async function indexOnTightDisk(admin: Db): Promise<void> {
  await admin.command({ setParameter: 1, indexBuildMinAvailableDiskSpaceMB: 100 }).catch(() => undefined);
}

function codeOf(error: unknown): unknown {
  return error instanceof MongoServerError ? error.code : undefined;
}

async function asAdmin(address: string, work: (admin: Db) => Promise<void>): Promise<void> {
  const client = new MongoClient(address);
  try {
    await work(client.db('admin'));
  } finally {
    await client.close();
  }
}

async function becomePrimary(admin: Db, host: string, signal: AbortSignal): Promise<void> {
  for (;;) {
    const hello = await admin.command({ hello: 1 });
    if (hello.isWritablePrimary) return;
    try {
      if (hello.me !== host) await joinSet(admin, host);
    } catch (error) {
      if (!NOT_YET.has(codeOf(error))) throw error;
    }
    await sleep(50, undefined, { signal });
  }
}

/** The set names its member by port, and the port is new each time that the stack starts. */
async function joinSet(admin: Db, host: string): Promise<void> {
  const config = { _id: NAME, version: 1, members: [{ _id: 0, host }] };
  try {
    await admin.command({ replSetInitiate: config });
  } catch (error) {
    if (codeOf(error) !== ALREADY_INITIALIZED) throw error;
    await admin.command({ replSetReconfig: config, force: true });
  }
}
