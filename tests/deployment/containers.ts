import { randomInt } from 'node:crypto';
import { appendFileSync, existsSync, realpathSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import { cacheFolder, findProgram, programsNeeded, ROOT } from '#programs';
import { temporaryHome } from '#testing';
import { image } from './manifests.js';

export interface Container {
  name: string;
  command: string[];
  env: Record<string, string>;
  uid: number;
  /** All else is read-only. */
  writable: string[];
  files: Record<string, string>;
  /** Whether parts of /proc are covered, as they are unless a manifest says otherwise. */
  maskedProc: boolean;
}

export type Machine = Awaited<ReturnType<typeof startMachine>>;
export type Running = Awaited<ReturnType<Machine['start']>>;

/** A dozen processes may be starting at once. */
const PATIENCE_MS = 400_000;
const SYSTEM = [
  '/usr',
  '/bin',
  '/sbin',
  '/lib',
  '/lib64',
  '/etc/alternatives',
  '/etc/ld.so.cache',
  '/etc/ssl',
  '/etc/fonts',
  '/sys',
];

/**
 * Stands in for a container engine, with bubblewrap: a user without root or capabilities, a read-only root, and
 * folders of its own. The checkout and this machine's programs stand in for the images. Each container has a loopback
 * address of its own, which takes the place of 0.0.0.0, so the manifests' host names and ports are used as they are.
 *
 * @param hosts Each container's name, with the other names that lead to it.
 */
export async function startMachine(hosts: Record<string, string[]>) {
  const { home, remove } = await temporaryHome();
  const network = `127.${randomInt(1, 255)}.${randomInt(1, 255)}`;
  const addressOf = (name: string) => `${network}.${Object.keys(hosts).indexOf(name) + 1}`;
  const names = Object.entries(hosts).map(([name, others]) => [addressOf(name), name, ...others].join(' '));
  const hostsFile = ['127.0.0.1 localhost', ...names, ''].join('\n');

  const cache = cacheFolder(process.env);
  const found = await Promise.all(programsNeeded({}).map((program) => findProgram(program, process.env)));
  const programs = found.flatMap((program) => (program.ok ? [program.file] : []));
  const folders = [...new Set(programs.map((file) => path.dirname(file)))].sort(
    (a, b) => +a.startsWith('/usr') - +b.startsWith('/usr'),
  );
  const toolchains = programs
    .flatMap((file) => [file, realpathSync(file)])
    .filter((file) => !/^\/(usr|s?bin)\//.test(file) && !file.startsWith(cache))
    .map((file) => path.resolve(file, '../..'));
  const { workdir, files: copied } = image();
  const started: { stop(signal: NodeJS.Signals): Promise<unknown>; name: string; output(): string }[] = [];

  async function mountsOf({ name, writable, files, uid }: Container) {
    const own = (at: string) => path.join(home, name, at);
    const all = { ...files, '/etc/hosts': hostsFile, '/etc/passwd': `user:x:${uid}:${uid}::/data:/bin/sh\n` };
    for (const folder of writable) await mkdir(own(folder), { recursive: true });
    for (const [file, content] of Object.entries(all)) {
      await mkdir(path.dirname(own(file)), { recursive: true });
      await writeFile(own(file), content.replaceAll('0.0.0.0', addressOf(name)));
    }
    return [
      ...writable.flatMap((at) => ['--bind', own(at), at]),
      ...Object.keys(all).flatMap((at) => ['--ro-bind', own(at), at]),
      ...[...SYSTEM, path.join(cache, 'programs'), ...toolchains]
        .filter(existsSync)
        .flatMap((at) => ['--ro-bind', at, at]),
      ...copied.flatMap((at) => ['--ro-bind', path.join(ROOT, at), path.join(workdir, at)]),
    ];
  }

  return {
    addressOf,

    /** A container that is started again finds its folders as it left them. */
    async start(container: Container, more: string[] = []) {
      const { name, command, env, uid, maskedProc } = container;
      const address = addressOf(name);
      const here = (value: string) => value.replaceAll('0.0.0.0', address);
      const child = execa(
        'bwrap',
        [
          ...['--unshare-user', '--uid', String(uid), '--gid', String(uid), '--cap-drop', 'ALL', ...more],
          ...['--unshare-uts', '--hostname', name, '--die-with-parent', '--info-fd', '3'],
          // A new /proc would have parts covered by bubblewrap itself, when root runs it.
          ...[
            '--bind',
            '/proc',
            '/proc',
            '--dev',
            '/dev',
            ...(maskedProc ? ['--ro-bind', '/proc/sys', '/proc/sys'] : []),
          ],
          ...(await mountsOf(container)),
          ...['--remount-ro', '/', '--chdir', workdir, '--', ...command.map(here)],
        ],
        {
          env: {
            ...Object.fromEntries(Object.entries(env).map(([variable, value]) => [variable, here(value)])),
            PATH: [...folders, '/usr/bin', '/bin'].join(':'),
            MUSTERLOG_CACHE: cache,
          },
          extendEnv: false,
          stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
          buffer: false,
          reject: false,
        },
      );
      let output = '';
      let ended = false;
      for (const stream of [child.stdout, child.stderr])
        stream.on('data', (chunk) => {
          output += chunk;
          // To be read while a test hangs.
          appendFileSync(path.join(home, `${name}.log`), chunk);
        });
      const exitCode = child.then((result) => ((ended = true), result.exitCode));
      const pid = JSON.parse(await text(child.stdio[3] as Readable))['child-pid'];
      const status = (where: string) =>
        fetch(`http://${address}${where}`).then(
          async (response) => (await response.text(), response.status),
          () => 0,
        );
      const running = {
        name,
        address,
        exitCode,
        folder: (at: string) => path.join(home, name, at),
        output: () => output,
        /** Of `:PORT/PATH`, and 0 where nothing listens. */
        status,
        /** Fails with the container's output, and at once if it has ended. */
        async until(holds: () => unknown) {
          for (const deadline = Date.now() + PATIENCE_MS; !(await holds()); await delay(250)) {
            if (ended || Date.now() > deadline)
              throw new Error(`Never happened to ${name}: ${String(holds)}\n${output.slice(-3000)}`);
          }
        },
        stop(signal: NodeJS.Signals) {
          try {
            if (!ended) process.kill(pid, signal);
          } catch (error) {
            // It has ended, and we have yet to hear.
            if (error.code !== 'ESRCH') throw error;
          }
          return exitCode;
        },
      };
      started.push(running);
      return running;
    },

    /** The last warnings and errors of each container, for the message of a failure. */
    complaints: () =>
      started
        .flatMap(({ name, output }) =>
          output()
            .split('\n')
            .filter((line) => /"level":("?(warn|error)|[45]0)|^\w*Error/.test(line))
            .slice(-8)
            .map((line) => `${name}: ${line.slice(0, 700)}`),
        )
        .join('\n'),

    async stop() {
      await Promise.all(started.map((container) => container.stop('SIGKILL')));
      await remove();
    },
  };
}
