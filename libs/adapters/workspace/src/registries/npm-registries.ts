import path from 'node:path';
import { parse } from 'ini';
import { runProgram, type Settings } from '../disk/run-program.js';
import { userHome } from '../sandbox/command-environment.js';
import {
  basic,
  registryAt,
  settingsText,
  type Credentials,
  type Registry,
  type RegistrySettings,
} from './registry.js';

type Config = ReadonlyMap<string, string>;

/** Never a project's .npmrc: agents can write that, and would so choose where a token goes. */
async function npmConfig(env: Settings): Promise<Config> {
  const fromVariables = Object.entries(env).flatMap(([name, value]): [string, string][] => {
    const key = /^npm_config_(.+)/i.exec(name)?.[1];
    return key && value ? [[key.startsWith('//') ? key : key.toLowerCase(), value]] : [];
  });
  const file = new Map(fromVariables).get('userconfig') ?? path.join(userHome(env), '.npmrc');
  const expand = (text: string) => text.replace(/\$\{(\w+)\??\}/g, (_, name: string) => env[name] ?? '');
  const fromFile = Object.entries(parse(await settingsText(file))).map(([key, value]): [string, string] => [
    expand(key),
    typeof value === 'string' ? expand(value) : '',
  ]);
  return new Map([...fromFile, ...fromVariables]);
}

function credentialsFor(place: string, config: Config): Credentials | undefined {
  const get = (name: string) => config.get(`${place}:${name}`) ?? '';
  const decoded = (name: string) => Buffer.from(get(name), 'base64').toString();
  if (get('_authToken'))
    return { authorization: `Bearer ${get('_authToken')}`, secrets: [get('_authToken')] };
  const [user = '', ...password] = decoded('_auth').split(':');
  if (user) return basic(user, password.join(':'));
  return get('username') && get('_password') ? basic(get('username'), decoded('_password')) : undefined;
}

/** `npm login` stores a token for npm's usual registry, without naming that as the registry. */
async function usualRegistry(env: Settings): Promise<string> {
  return runProgram('npm', ['config', 'get', 'registry'], {
    env: { PATH: env.PATH, HOME: userHome(env), npm_config_update_notifier: 'false' },
    cwd: '/',
    timeoutMs: 30_000,
  }).then(
    ({ stdout }) => stdout.toString(),
    () => '',
  );
}

export async function npmRegistries(env: Settings): Promise<Omit<RegistrySettings, 'variables'>> {
  const config = new Map(await npmConfig(env));
  const places = new Set(config.keys().flatMap((key) => /^(\/\/.+):\w+$/.exec(key)?.slice(1) ?? []));
  if (places.size > 0 && !config.get('registry')) {
    const usual = registryAt(await usualRegistry(env))?.root;
    if (usual && [...places].some((place) => usual.includes(place))) config.set('registry', usual);
  }

  const npmrc: Record<string, string> = {};
  const named: Registry[] = [];
  for (const [key, value] of config) {
    const registry = /^(@[\w.-]+:)?registry$/.test(key) ? registryAt(value) : undefined;
    if (!registry) continue;
    npmrc[key] = registry.root;
    named.push(registry);
  }
  // Credentials name no scheme, and travel in the clear only to a host that the owner named with http.
  const withCredentials = [...places].flatMap((place) => {
    const plain = registryAt(`http:${place}`);
    const isPlain = plain && named.some(({ root }) => root.startsWith(new URL('/', plain.root).href));
    const registry = isPlain ? plain : registryAt(`https:${place}`);
    const credentials = credentialsFor(place, config);
    return registry && credentials ? [{ ...registry, ...credentials }] : [];
  });
  return { registries: [...named, ...withCredentials], npmrc };
}
