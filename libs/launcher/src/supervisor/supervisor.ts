import path from 'node:path';
import { cacheFolder, identifySelf, messageOf } from '#programs';
import { demoScript, startScriptedModel } from '#scripted-model';
import { logsFolder, secret } from '../home.js';
import { freePort, gatewayPort, LOOPBACK, operationsPort } from '../ports.js';
import { mongodbSetup } from '../servers/mongodb.js';
import { natsSetup } from '../servers/nats.js';
import { type ServerAddresses, type ServerName, SERVERS } from '../servers/server.js';
import { temporalSetup } from '../servers/temporal.js';
import { removeRecord, type StackRecord, TIERS, writeRecord } from '../stack-record.js';
import { LogFile } from './log-file.js';
import type { ReadyStack, Service, StackPlan } from './protocol.js';
import { type ChildSpec, SupervisedChild } from './supervised-child.js';

const SETUPS = { nats: natsSetup, mongodb: mongodbSetup, temporal: temporalSetup };
const START_TRIES = 3;

/** Runs the processes of one home, whose lock the caller holds, and keeps the home's record true. */
export class Supervisor {
  private children: SupervisedChild[] = [];
  private readonly record: Omit<StackRecord, 'processes'> = { supervisor: identifySelf(), phase: 'starting' };

  constructor(
    private readonly home: string,
    private readonly env: NodeJS.ProcessEnv,
    private readonly notice: (line: string) => void,
  ) {}

  async start(plan: StackPlan): Promise<ReadyStack> {
    this.save();
    for (let tries = 1; ; tries++) {
      try {
        return await this.startAll(plan);
      } catch (error) {
        // A port that was free when chosen can be taken before its server binds it, as by a stack starting beside this one.
        if (tries === START_TRIES || !/EADDRINUSE|address already in use/i.test(messageOf(error)))
          throw error;
        await this.stopChildren();
        this.children = [];
      }
    }
  }

  /** May be called at any moment, during `start` too. */
  async stop(): Promise<void> {
    this.record.phase = 'stopping';
    this.saveOrReport();
    await this.stopChildren();
    this.children = [];
    removeRecord(this.home);
  }

  /** To the services it is one more provider. Its script keeps no state, so a demo goes on after a restart. */
  private async startDemoModel(): Promise<NodeJS.ProcessEnv> {
    const server = await startScriptedModel({ script: demoScript, record: false });
    const { MUSTERLOG_COMPATIBLE_BASE_URL: url, MUSTERLOG_COMPATIBLE_API_KEY: key } =
      server.env('compatible');
    return { MUSTERLOG_DEMO_BASE_URL: url, MUSTERLOG_DEMO_API_KEY: key };
  }

  private async startAll({ servers, services }: StackPlan): Promise<ReadyStack> {
    const port = await gatewayPort(this.env);
    const token = this.env.MUSTERLOG_TOKEN?.length
      ? this.env.MUSTERLOG_TOKEN
      : secret(this.home, 'token').value;
    const addresses: ServerAddresses = {};
    const ports = await Promise.all(servers.map(async (name) => ({ name, port: await freePort() })));
    await Promise.all(
      ports.map(async (server) => {
        addresses[SERVERS[server.name].setting] = await this.startServer(server.name, server.port);
      }),
    );

    const env = {
      NODE_COMPILE_CACHE: path.join(cacheFolder(this.env), 'compiled'),
      ...(await this.startDemoModel()),
      ...this.env,
      ...addresses,
      MUSTERLOG_SECRET: this.env.MUSTERLOG_SECRET?.trim()
        ? this.env.MUSTERLOG_SECRET
        : secret(this.home, 'credentials').value,
      MUSTERLOG_TOKEN: token,
      MUSTERLOG_PORT: String(port),
    };
    await Promise.all(services.flatMap((service) => this.startCopies(service, env)));

    const address = { url: `http://${LOOPBACK}:${port}`, token };
    this.refuseIfStopping();
    Object.assign(this.record, { phase: 'ready', address });
    this.save();
    return { ...address, servers: addresses };
  }

  private async startServer(name: ServerName, port: number): Promise<string> {
    const { address, env, ...setup } = SETUPS[name](this.home, port);
    const command = SERVERS[name].program;
    await this.startChild({ ...setup, name, tier: 'server', command, env: { ...this.env, ...env } }, name);
    return address;
  }

  private startCopies({ name, entry, copies }: Service, env: NodeJS.ProcessEnv): Promise<void>[] {
    const spec = {
      name,
      tier: 'service',
      command: process.execPath,
      args: [entry],
    } satisfies Partial<ChildSpec>;
    return Array.from({ length: copies }, (_, copy) =>
      this.startChild(
        { ...spec, env: { ...env, ...operationsPort(env, name, copy) } },
        copy ? `${name}-${copy + 1}` : name,
      ),
    );
  }

  private async startChild(spec: ChildSpec, logName: string): Promise<void> {
    this.refuseIfStopping();
    const log = new LogFile(path.join(logsFolder(this.home), `${logName}.log`));
    const changed = () => {
      if (this.children.includes(child)) this.saveOrReport();
    };
    const child = new SupervisedChild(spec, log, { changed, notice: this.notice });
    this.children.push(child);
    await child.start();
  }

  private async stopChildren(): Promise<void> {
    for (const tier of TIERS) {
      await Promise.all(this.children.filter(({ spec }) => spec.tier === tier).map((child) => child.stop()));
    }
  }

  private refuseIfStopping(): void {
    if (this.record.phase === 'stopping') throw new Error('The stack is stopping.');
  }

  private save(): void {
    writeRecord(this.home, {
      ...this.record,
      processes: this.children.flatMap(({ current }) => current ?? []),
    });
  }

  /** Children are restarted and stopped even when the disk is full or the home is gone. */
  private saveOrReport(): void {
    try {
      this.save();
    } catch (error) {
      this.notice(`Cannot record the stack's processes: ${messageOf(error)}`);
    }
  }
}
