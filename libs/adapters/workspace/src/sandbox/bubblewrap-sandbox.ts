import type { ChildProcess } from 'node:child_process';
import { lstatSync, readlinkSync, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import type { CommandResult } from '#core';
import type { Settings } from '../disk/run-program.js';
import { commandEnvironment } from './command-environment.js';
import { EgressProxy } from './egress-proxy.js';
import { ownServers } from './network-rules.js';
import { overlaysWork } from './overlay-trial.js';
import { INSIDE, type Sandbox, type SandboxJob } from './sandbox.js';
import { kill, superviseCommand, watchedShell } from './supervise-command.js';
import { visiblePaths } from './visible-paths.js';

/** The shell is PID 1, so bubblewrap exits only after the kernel has ended every other process. */
const ISOLATION = [
  ...['--unshare-all', '--unshare-user', '--uid', '1000', '--gid', '1000', '--cap-drop', 'ALL'],
  ...['--as-pid-1', '--die-with-parent', '--new-session', '--hostname', 'sandbox', '--info-fd', '4'],
  // Root owns the kernel's settings under /proc even without capabilities.
  ...['--proc', '/proc', '--remount-ro', '/proc', '--dev', '/dev'],
];

const ETC = {
  passwd: `agent:x:1000:1000::${INSIDE.home}:/bin/sh\nnobody:x:65534:65534::/:/bin/false\n`,
  group: 'agent:x:1000:\nnogroup:x:65534:\n',
  hosts: '127.0.0.1 localhost sandbox\n::1 ip6-localhost\n',
};

const PROXY_PORT = 61080;
const PROXY_SOCKET = '/run/proxy';
const PROXY_URL = `http://127.0.0.1:${PROXY_PORT}`;
const NOT_PROXIED = 'localhost,127.0.0.1,::1';
const PROXY_SETTINGS = {
  ...{ HTTP_PROXY: PROXY_URL, HTTPS_PROXY: PROXY_URL, NO_PROXY: NOT_PROXIED, NODE_USE_ENV_PROXY: '1' },
  ...{ http_proxy: PROXY_URL, https_proxy: PROXY_URL, no_proxy: NOT_PROXIED },
};
/** Programs cannot use a proxy on a Unix socket, so socat offers it on the sandbox's own loopback. */
const START_RELAY = `
socat TCP4-LISTEN:${PROXY_PORT},bind=127.0.0.1,fork,backlog=256 UNIX-CONNECT:${PROXY_SOCKET} >/dev/null 2>&1 &
until socat -u /dev/null TCP4:127.0.0.1:${PROXY_PORT} 2>/dev/null; do
  kill -0 $! 2>/dev/null || { echo 'The sandbox could not start socat.'; exit 125; }
  sleep 0.01
done`;

const readOnly = (at: string) => ['--ro-bind-try', at, at];

/**
 * A toolchain below a writable folder (say /tmp/tools/bin) gets a mount at its top. No command can move
 * a mount, and so none can leave a link there for bubblewrap to follow while it builds the next sandbox.
 */
function anchorsFor(toolchains: string[]): string[] {
  const top = new RegExp(`^(${Object.values(INSIDE).join('|')})/[^/]+(?=/)`);
  return [...new Set(toolchains.flatMap((at) => top.exec(at)?.[0] ?? []))];
}

async function writableMounts({ folders, layers = {} }: SandboxJob): Promise<string[]> {
  const mounts = ['--bind', folders.temp, INSIDE.temp];
  for (const name of ['files', 'home'] as const) {
    const layer = layers[name];
    if (layer) {
      const work = path.join(folders.scratch, `overlay-${name}`);
      await mkdir(work, { recursive: true });
      mounts.push('--overlay-src', layer, '--overlay', folders[name], work, INSIDE[name]);
    } else mounts.push('--bind', folders[name], INSIDE[name]);
  }
  return mounts;
}

/** Kills the sandbox's PID 1, whose id bubblewrap reports as soon as there is one. */
function stopper(child: ChildProcess): () => void {
  let info = '';
  const pid = new Promise<number>((resolve) => {
    (child.stdio[4] as Readable).on('data', (chunk: Buffer) => {
      const found = /"child-pid": (\d+)\D/.exec((info += chunk.toString()));
      if (found) resolve(Number(found[1]));
    });
  });
  return () => void pid.then((id) => child.exitCode === null && kill(id));
}

/** `folder` is for the sandbox's own files. */
export async function bubblewrapSandbox(bwrap: string, env: Settings, folder: string): Promise<Sandbox> {
  await Promise.all(Object.entries(ETC).map(([name, text]) => writeFile(path.join(folder, name), text)));
  const { system, hidden, toolchains } = visiblePaths(env);
  const systemMounts = [
    ...system.flatMap((at) =>
      path.dirname(at) === '/' && lstatSync(at).isSymbolicLink()
        ? ['--symlink', readlinkSync(at), at]
        : readOnly(at),
    ),
    ...hidden.filter((at) => statSync(at).isDirectory()).flatMap((at) => ['--tmpfs', at]),
    ...Object.keys(ETC).flatMap((name) => ['--ro-bind', path.join(folder, name), `/etc/${name}`]),
  ];
  const toolchainMounts = [
    ...anchorsFor(toolchains).flatMap((at) => ['--tmpfs', at]),
    ...toolchains.flatMap(readOnly),
  ];
  const settings = commandEnvironment(env, INSIDE);

  async function launch(job: SandboxJob, proxySocket?: string): Promise<CommandResult> {
    const argv = [
      ...[bwrap, ...ISOLATION, ...systemMounts],
      ...(await writableMounts(job)),
      ...toolchainMounts,
      ...(proxySocket ? ['--ro-bind', proxySocket, PROXY_SOCKET] : []),
      ...['--remount-ro', '/', '--chdir', INSIDE.files, '--'],
      ...watchedShell(job.command, '-1', proxySocket && START_RELAY),
    ];
    const network = proxySocket ? { ...PROXY_SETTINGS, ...(await job.relay?.announce(PROXY_URL)) } : {};
    return superviseCommand(job, { argv, env: { ...settings, ...network }, stopper });
  }

  let canLayer: Promise<boolean> | undefined;
  return {
    hasFixedPaths: true,
    canLayer: () => (canLayer ??= overlaysWork(launch, path.join(folder, 'overlay-trial'))),
    async run(job) {
      if (!job.network.internet && job.network.allowedHosts.length === 0) return launch(job);
      const proxy = new EgressProxy(job.network, ownServers(env), job.relay);
      const result = await proxy.serve(job.folders.scratch, (socket) => launch(job, socket));
      const notes = [...proxy.refusals].map((refusal) => `\n[${refusal}]`);
      return { ...result, output: result.output + notes.join('') };
    },
  };
}
