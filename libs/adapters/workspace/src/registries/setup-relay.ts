import { lstat, readFile, rm, writeFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import path from 'node:path';
import picomatch from 'picomatch';
import type { Settings } from '../disk/run-program.js';
import type { Folders, Relay } from '../sandbox/sandbox.js';
import { onDisk, type StoredPath } from '../snapshots/stored-path.js';
import { RegistryRelay } from './registry-relay.js';
import type { RegistrySettings } from './registry.js';

const namesRegistries = picomatch(
  [
    ...[
      'package.json',
      'package-lock.json',
      'npm-shrinkwrap.json',
      'pnpm-lock.yaml',
      'yarn.lock',
      'bun.lock',
    ],
    ...['.npmrc', '.yarnrc', '.yarnrc.yml', 'uv.lock', '*{requirements,constraints}*.txt'],
  ],
  { dot: true, basename: true },
);
/** A project's line that takes a token from a variable. Some programs stop when that is not set. */
const TOKEN_FROM_VARIABLE = /^\/\/\S+:_\w+ *=.*\$\{.*$/gm;

/** Points one run of a setup at the relay. It edits the duplicate on which that runs, and its home. */
export class SetupRelay implements Relay {
  private relay?: RegistryRelay;
  private npmrc = '';

  constructor(
    private readonly settings: RegistrySettings,
    private readonly folders: Folders,
    private readonly files: Iterable<StoredPath>,
  ) {}

  async announce(url: string): Promise<Settings> {
    const { registries, npmrc, variables } = this.settings;
    const relay = (this.relay = new RegistryRelay(registries, url));
    for (const name of this.files) {
      const file = onDisk(this.folders.files, name);
      if (!namesRegistries(name) || !(await lstat(file)).isFile()) continue;
      const text = await readFile(file, 'latin1');
      const rerouted = relay.reroute(text).replace(TOKEN_FROM_VARIABLE, '');
      if (rerouted !== text) await writeFile(file, rerouted, 'latin1');
    }
    // In a file and not in variables, so that the project's own settings still come first.
    this.npmrc = Object.entries(npmrc)
      .map(([key, root]) => `${key}=${relay.reroute(root)}\n`)
      .join('');
    if (this.npmrc) await writeFile(path.join(this.folders.home, '.npmrc'), this.npmrc, { flag: 'wx' });
    const rerouted = Object.entries(variables).map(([name, value]): [string, string] => [
      name,
      value.replace(/[^\s,|]+/g, (part) => relay.reroute(part)),
    ]);
    return {
      ...Object.fromEntries(rerouted),
      // Yarn 2 and later read no .npmrc.
      YARN_UNSAFE_HTTP_WHITELIST: new URL(url).hostname,
      ...(npmrc.registry && {
        YARN_NPM_REGISTRY_SERVER: relay.reroute(npmrc.registry),
        COREPACK_NPM_REGISTRY: relay.reroute(npmrc.registry).replace(/\/$/, ''),
      }),
    };
  }

  answer(request: IncomingMessage, response: ServerResponse): void {
    void this.relay?.answer(request, response);
  }

  /** Takes back the settings, which lead nowhere after the setup. Gives lines to add to its output. */
  async finish(): Promise<string> {
    const file = path.join(this.folders.home, '.npmrc');
    const stats = await lstat(file).catch(() => undefined);
    if (this.npmrc && stats?.isFile()) {
      const ours = new Set(this.npmrc.split('\n'));
      const rest = (await readFile(file, 'utf8')).split('\n').filter((line) => !ours.has(line));
      await rm(file);
      if (rest.length > 0) await writeFile(file, `${rest.join('\n')}\n`);
    }
    return [...(this.relay?.notes ?? [])].map((note) => `\n[${note}.]`).join('');
  }
}
