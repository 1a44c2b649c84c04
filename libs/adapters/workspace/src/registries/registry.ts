import { readFile } from 'node:fs/promises';
import { unescape } from 'node:querystring';

/** A place from which setup may read. */
export interface Registry {
  /** Everything below this URL belongs to it. It ends in a slash, and holds no credentials. */
  root: string;
  authorization?: string;
  /** The credentials in each spelling, none of which an answer may repeat. */
  secrets: string[];
}

/** The owner's registries, and how package managers are told of them. No setting holds credentials. */
export interface RegistrySettings {
  registries: Registry[];
  npmrc: Record<string, string>;
  variables: Record<string, string>;
}

export type Credentials = Omit<Registry, 'root'>;

export function basic(user: string, password: string): Credentials {
  const encoded = Buffer.from(`${user}:${password}`).toString('base64');
  const secret = password || user;
  return { authorization: `Basic ${encoded}`, secrets: [encoded, secret, encodeURIComponent(secret)] };
}

/** Splits the credentials from a URL. Undefined for anything but a web address. */
export function registryAt(address: string): Registry | undefined {
  const url = URL.parse(address.trim());
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  const root = url.origin + url.pathname.replace(/\/*$/, '/');
  if (!url.username && !url.password) return { root, secrets: [] };
  return { root, ...basic(unescape(url.username), unescape(url.password)) };
}

/** Empty where there is no such file. */
export async function settingsText(file: string): Promise<string> {
  return new TextDecoder().decode(await readFile(file).catch(() => undefined));
}
