import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { Client, Connection } from '@temporalio/client';
import { execa } from 'execa';
import { MongoClient } from 'mongodb';
import { type LaunchedStack, SERVER_NAMES } from '#launcher';
import { startServers, temporaryHome } from '#testing';
import { testHome, until } from './launcher-setup.js';

async function using(opening, work) {
  const connection = await opening;
  try {
    return await work(connection);
  } finally {
    await connection.close();
  }
}

function openNats(address) {
  const { host, username: user, password: pass } = new URL(address);
  return connect({ servers: host, user, pass });
}
const openMongodb = (address) => new MongoClient(address, { serverSelectionTimeoutMS: 3000 }).connect();
const openTemporal = (address) => Connection.connect({ address, connectTimeout: 3000 });

async function store({ NATS_URL, MONGODB_URI, TEMPORAL_ADDRESS }: LaunchedStack['servers'], name: string) {
  await using(openNats(NATS_URL), async (nats) => {
    await (await jetstreamManager(nats)).streams.add({ name: 'kept', subjects: ['kept'] });
    await jetstream(nats).publish('kept', name, { msgID: name });
  });
  await using(openMongodb(MONGODB_URI), (mongodb) => {
    const write = (session) =>
      mongodb.db().collection('kept').replaceOne({ name }, { name }, { session, upsert: true });
    return mongodb.withSession((session) => session.withTransaction(write));
  });
  await using(openTemporal(TEMPORAL_ADDRESS), (connection) =>
    new Client({ connection }).workflow.start('kept', {
      workflowId: name,
      taskQueue: 'none',
      workflowIdConflictPolicy: 'USE_EXISTING',
    }),
  );
}

async function stored({ NATS_URL, MONGODB_URI, TEMPORAL_ADDRESS }: LaunchedStack['servers']) {
  return {
    nats: await using(openNats(NATS_URL), async (nats) =>
      (await (await jetstreamManager(nats)).streams.getMessage('kept', { seq: 1 }))!.string(),
    ),
    mongodb: await using(
      openMongodb(MONGODB_URI),
      async (mongodb) => (await mongodb.db().collection('kept').findOne()).name,
    ),
    temporal: await using(
      openTemporal(TEMPORAL_ADDRESS),
      async (connection) =>
        (await new Client({ connection }).workflow.getHandle('first').describe()).workflowId,
    ),
  };
}
const FIRST = { nats: 'first', mongodb: 'first', temporal: 'first' };

describe("a stack's servers", () => {
  let home: Awaited<ReturnType<typeof testHome>>;
  let stack: LaunchedStack;
  beforeAll(async () => {
    home = await testHome([], SERVER_NAMES);
    stack = await home.launch();
    await store(stack.servers, 'first');
  });
  afterAll(() => home[Symbol.asyncDispose]());

  it('refuse clients that have no credentials', async () => {
    await expect(connect({ servers: new URL(stack.servers.NATS_URL!).host })).rejects.toThrow(
      /authorization/i,
    );
    const anonymous = `mongodb://${new URL(stack.servers.MONGODB_URI!).host}/musterlog?directConnection=true`;
    const read = (mongodb) => mongodb.db().collection('kept').findOne();
    await expect(using(openMongodb(anonymous), read)).rejects.toThrow(/requires authentication/);
  });

  it('have no credentials on their command lines', async () => {
    const { stdout } = await execa('ps', ['-ww', '-o', 'args=', '-p', home.pids().join(',')]);
    expect(stdout.split('\n')).toHaveLength(3);
    for (const name of ['nats-password', 'mongodb-password', 'mongodb-key']) {
      expect(stdout).not.toContain(readFileSync(path.join(home.home, 'secrets', name), 'utf8'));
    }
  });

  it('come back from kill -9 at the same addresses, with their data', async () => {
    await Promise.all(SERVER_NAMES.map(home.crash));
    await until(() =>
      store(stack.servers, 'second').then(
        () => true,
        () => false,
      ),
    );
    expect(await stored(stack.servers)).toEqual(FIRST);
  });

  it('keep their data when the stack starts again on other ports', async () => {
    const pids = home.pids();
    await stack.stop();
    for (const pid of pids) expect(() => process.kill(pid, 0)).toThrow('ESRCH');
    stack = await home.launch();
    await store(stack.servers, 'third');
    expect(await stored(stack.servers)).toEqual(FIRST);
  });
});

describe('servers for tests', () => {
  it('are just those asked for, until they are stopped', async () => {
    const servers = await startServers(['nats']);
    try {
      expect(Object.keys(servers.env)).toEqual(['NATS_URL']);
      await using(openNats(servers.env.NATS_URL), jetstreamManager);
    } finally {
      await servers.stop();
    }
    await expect(openNats(servers.env.NATS_URL)).rejects.toThrow();
  });

  it("never get the developer's keys or settings", async () => {
    const before = process.env;
    const personal = {
      ANTHROPIC_API_KEY: 'key',
      MUSTERLOG_URL: 'url',
      MUSTERLOG_MODEL: 'model',
      NATS_URL: 'url',
    };
    process.env = { ...before, ...personal };
    const { env, remove } = await temporaryHome().finally(() => (process.env = before));
    await remove();
    expect(Object.keys(personal).filter((name) => name in env)).toEqual([]);
  });
});
