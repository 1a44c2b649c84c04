import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import { MusterlogClient } from '#client';
import { findStack, listProcesses, stopStack } from '#launcher';
import { ROOT } from '#programs';
import { startScriptedModel, type ScriptedRequest } from '#scripted-model';
import { temporaryHome } from '#testing';
import { allText, roleOf, WELL_BEHAVED, type Cast } from '../rig/scripts.js';
import { mountSmallDisks } from './small-disks.js';

/** In MiB. `out` is for the CLI's files. */
const SIZES = { nats: 64, mongodb: 640, temporal: 64, work: 64, out: 8 };
/** The stack ends with this process's stdin, and so with the test, however that ends. */
const LAUNCH = `
const { launchStack } = await import(${JSON.stringify(path.join(ROOT, 'dist/libs/launcher/src/index.js'))});
await launchStack();
console.log('ready');
process.stdin.on('end', () => process.exit()).resume();`;

export type Disk = keyof typeof SIZES;
export type CrampedStack = Awaited<ReturnType<typeof startCrampedStack>>;

/** A whole stack, in whose home each store has a small disk of its own. */
export async function startCrampedStack() {
  const casts = new Map<string, { cast: Cast; requests: ScriptedRequest[] }>();
  const model = await startScriptedModel({
    async script(request) {
      const entry = casts.get(/\[script (\w+)\]/.exec(allText(request))?.[1] ?? '');
      entry?.requests.push(request);
      return (await entry?.cast[roleOf(request)]?.(request)) ?? WELL_BEHAVED[roleOf(request)](request);
    },
  });
  const { home, env: clean, remove } = await temporaryHome();
  const env = { ...clean, ...model.env() };
  const folder = (disk: string) => path.join(home, disk);
  const disks = await mountSmallDisks(
    Object.fromEntries(Object.entries(SIZES).map(([disk, size]) => [folder(disk), size])),
  );
  const [nsenter, ...namespace] = disks.enter;
  const musterlog = [process.execPath, path.join(ROOT, 'bin/musterlog.js')];
  const inside = (words: string[], more = {}) =>
    execa(nsenter, [...namespace, ...words], {
      env: { ...env, ...more },
      extendEnv: false,
      reject: false,
      input: '',
    });
  const cli = (args: string[], more = {}) => inside([...musterlog, ...args], more);
  const launcher = execa(nsenter, [...namespace, process.execPath, '--input-type=module', '-e', LAUNCH], {
    env,
    extendEnv: false,
  });
  async function stop() {
    await stopStack(env);
    launcher.stdin.end();
    await launcher.catch(() => undefined);
    await disks.unmount();
    await Promise.all([remove(), model.close()]);
  }
  await Promise.race([once(launcher.stdout, 'data'), launcher]).catch(async (error) => {
    await stop();
    throw error;
  });
  const client = new MusterlogClient((await findStack(env))!);

  return {
    ...{ client, model, folder, cli, stop, reach: disks.reach },
    cliInto: (file: string, args: string[]) =>
      inside(['sh', '-c', 'exec "$@" >"$0"', file, ...musterlog, ...args]),
    fill: (disk: Disk, leaveBytes?: number) => disks.fill(folder(disk), leaveBytes),
    /** Also takes whatever room is freed, until the function that it gives is called. */
    async keepFull(disk: Disk) {
      await disks.fill(folder(disk));
      const stopping = new AbortController();
      const filling = (async () => {
        while (!stopping.signal.aborted) await disks.fill(folder(disk)).then(() => delay(5));
      })();
      return () => (stopping.abort(), filling);
    },
    makeRoom: () => Promise.all(Object.keys(SIZES).map((disk) => disks.makeRoom(folder(disk)))),
    log: (name: string) => readFile(path.join(home, 'logs', `${name}.log`), 'utf8'),
    pidOf: (name: string) => listProcesses(env).find((child) => child.name === name)?.pid,

    async start(cast: Cast) {
      const tag = randomUUID().slice(0, 8);
      const requests: ScriptedRequest[] = [];
      casts.set(tag, { cast, requests });
      const { id } = await client.missions.start({ goal: `Go. [script ${tag}]`, approvePlans: true });
      return {
        id,
        steps: (role: string) => requests.filter((one) => roleOf(one) === role).map(({ step }) => step),
      };
    },
  };
}
