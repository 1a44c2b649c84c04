import path from 'node:path';
import { parse } from 'ini';
import type { Settings } from '../disk/run-program.js';
import { userHome } from '../sandbox/command-environment.js';
import { npmRegistries } from './npm-registries.js';
import { basic, registryAt, settingsText, type Registry, type RegistrySettings } from './registry.js';

const PIP_KEYS = { 'index-url': 'PIP_INDEX_URL', 'extra-index-url': 'PIP_EXTRA_INDEX_URL' };
/** Each holds one URL, or a list of them. */
const VARIABLES = [
  ...Object.values(PIP_KEYS),
  ...['UV_DEFAULT_INDEX', 'UV_INDEX', 'UV_INDEX_URL', 'UV_EXTRA_INDEX_URL', 'GOPROXY'],
];

/** What pip's files say, as the variables that would say the same. */
async function pipConfig(env: Settings): Promise<Settings> {
  const home = userHome(env);
  const files = [
    '/etc/pip.conf',
    path.join(home, '.pip/pip.conf'),
    path.join(env.XDG_CONFIG_HOME ?? path.join(home, '.config'), 'pip/pip.conf'),
    ...(env.PIP_CONFIG_FILE ? [env.PIP_CONFIG_FILE] : []),
  ];
  const found: Record<string, string> = {};
  for (const file of files) {
    // In pip's dialect a value goes on in indented lines, and a colon may stand for the equals sign.
    const text = (await settingsText(file))
      .replace(/\r?\n[ \t]+(?=https?:)/g, ' ')
      .replace(/^([\w-]+)[ \t]*[:=](.*)/gm, (_, key: string, value: string) => {
        return `${key.replaceAll('_', '-')}=${JSON.stringify(value.trim())}`;
      });
    const sections = parse(text) as Partial<Record<string, Settings>>;
    for (const [key, variable] of Object.entries(PIP_KEYS)) {
      const value = sections.install?.[key] ?? sections.global?.[key];
      if (value) found[variable] = value;
    }
  }
  return found;
}

function withNetrc(registry: Registry, netrc: string): Registry {
  const { hostname } = new URL(registry.root);
  const entry = netrc.split(/(?:^|\s)(?:machine|default)\s+/).find((it) => it.split(/\s/)[0] === hostname);
  const [login, password] = [/\slogin\s+(\S+)/, /\spassword\s+(\S+)/].map((it) => it.exec(entry ?? '')?.[1]);
  return registry.authorization || !password ? registry : { ...registry, ...basic(login ?? '', password) };
}

/** The package registries that the service's user has set. Undefined where there are none. */
export async function ownerRegistries(env: Settings): Promise<RegistrySettings | undefined> {
  const { registries, npmrc } = await npmRegistries(env);
  const pip = await pipConfig(env);
  const netrc = await settingsText(env.NETRC ?? path.join(userHome(env), '.netrc'));
  const variables: Record<string, string> = {};
  for (const name of VARIABLES) {
    const urls = name === 'GOPROXY' ? /https?:\/\/[^\s,|]+/gi : /https?:\/\/\S+/gi;
    const value = (env[name] ?? pip[name])?.replace(urls, (address) => {
      const registry = registryAt(address);
      if (!registry) return '';
      // A Python index keeps its files beside the folder of its pages.
      registries.push(withNetrc({ ...registry, root: registry.root.replace(/\/\+?simple\/$/, '/') }, netrc));
      return registry.root;
    });
    if (value) variables[name] = value;
  }
  if (env.GONOSUMDB) variables.GONOSUMDB = env.GONOSUMDB;
  return registries.length > 0 ? { registries, npmrc, variables } : undefined;
}
