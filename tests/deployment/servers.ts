import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { Client, Connection } from '@temporalio/client';
import { MongoClient, type MongoClientOptions } from 'mongodb';
import { MusterlogClient } from '#client';
import { startScriptedModel, type ScriptedRequest } from '#scripted-model';
import { freePort } from '#launcher';
import { eventually } from '../e2e/rig/rig.js';
import { planning, roleOf, task, taskOf, use, WELL_BEHAVED } from '../e2e/rig/scripts.js';
import type { Container, Machine, Running } from './containers.js';

export const TOKEN = 'the-admin-token';
export const SECRET = 'a secret of thirty-two characters';

/** A server that no manifest of ours describes. */
export const server = (name: string, command: string[], files = {}): Container => ({
  ...{ name, command, files, env: { HOME: '/data' } },
  ...{ uid: 1000, writable: ['/data', '/data/db', '/tmp'], maskedProc: true },
});

/** Temporal's single-process server, in place of its image and PostgreSQL. */
export async function startTemporal(machine: Machine, container?: Container, namespace = 'default') {
  const quiet = '--dynamic-config-value=frontend.enableServerVersionCheck=false';
  const plain = server('temporal', [
    'temporal',
    'server',
    'start-dev',
    '--headless',
    '--ip=0.0.0.0',
    `--namespace=${namespace}`,
    quiet,
  ]);
  plain.env.TEMPORAL_VERSION_CHECK_DISABLED = '1';
  // Its parts look for each other at 127.0.0.1 wherever they listen, so it listens there, behind its own address.
  const port = await freePort();
  const given = container ?? plain;
  const command = given.command.flatMap((word) =>
    word === '--ip=0.0.0.0' ? ['--ip=127.0.0.1', `--port=${port}`] : word,
  );
  const temporal = await machine.start({ ...given, command });
  const front = createServer({ noDelay: true }, (socket) =>
    pipeline(socket, connect({ host: '127.0.0.1', port, noDelay: true }), socket, () => undefined),
  ).listen(7233, temporal.address);
  void temporal.exitCode.then(() => front.close());
  await temporal.until(() => /Server: +\S+:\d+/.test(temporal.output()));
  return temporal;
}

/** A mission can be delivered with no Temporal at all, so its delivery does not show that Temporal works. */
export async function untilWorkflowEnds(temporal: Running, mission: string, namespace = 'default') {
  const connection = await Connection.connect({ address: `${temporal.address}:7233` });
  const workflow = new Client({ connection, namespace }).workflow.getHandle(mission);
  await eventually(
    `the workflow of ${mission} completes`,
    async () => (await workflow.describe()).status.name === 'COMPLETED',
  ).finally(() => connection.close());
}

/** Does what the image's entry point and its probe would do with `mongosh`. */
export async function setUpMongo(mongodb: Running, password?: string, options?: MongoClientOptions) {
  await mongodb.until(() => mongodb.output().includes('mongod startup complete'));
  const host = `${mongodb.address}:27017`;
  await using client = new MongoClient(`mongodb://${host}/?directConnection=true`, options);
  const admin = client.db('admin');
  await admin.command({ replSetInitiate: { _id: 'musterlog', members: [{ _id: 0, host }] } });
  await mongodb.until(async () => (await admin.command({ hello: 1 })).isWritablePrimary);
  if (password) await admin.command({ createUser: 'musterlog', pwd: password, roles: ['root'] });
}

export const clientOf = (gateway: Running) =>
  new MusterlogClient({ url: `http://${gateway.address}:7420`, token: TOKEN });

/** Two tasks, whose Workers each write a file with a command. `before` may hold a request up. */
export function startModel(before: (request: ScriptedRequest) => unknown = () => undefined) {
  const leader = planning(task('a'), task('b'));
  return startScriptedModel({
    async script(request) {
      await before(request);
      const role = roleOf(request);
      if (role === 'worker' && (request.step === 0 || request.latest.includes('its outcome is unknown')))
        return use('run_command', { command: `whoami > ${taskOf(request)}.txt` });
      return (role === 'leader' ? await leader(request) : undefined) ?? WELL_BEHAVED[role](request);
    },
  });
}

/** Its check passes only if commands ran in the sandbox, whose user is `agent`, in a worker and in a verifier. */
export const MISSION = {
  goal: 'Write both files',
  approvePlans: true,
  checks: ['test "$(cat a.txt b.txt; whoami)" = "$(printf "agent\\nagent\\nagent")"'],
};
