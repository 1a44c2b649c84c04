import { BlockList, isIPv6 } from 'node:net';
import { domainToASCII } from 'node:url';
import type { Settings } from '../disk/run-program.js';

export interface Destination {
  host: string;
  port: number;
}

const familyOf = (address: string) => (isIPv6(address) ? 'ipv6' : 'ipv4');

/** IPv4 addresses also match in their IPv6 spelling. */
export function addressTest(ranges: string[]): (address: string) => boolean {
  const list = new BlockList();
  for (const range of ranges) {
    const [address = '', bits] = range.split('/');
    if (bits) list.addSubnet(address, Number(bits), familyOf(address));
    else list.addAddress(address, familyOf(address));
  }
  return (address) => list.check(address, familyOf(address));
}

/** Loopback, where Musterlog's servers are; link-local, where clouds hand out credentials; multicast. */
const isBarred = addressTest([
  ...['0.0.0.0/8', '127.0.0.0/8', '169.254.0.0/16', '224.0.0.0/3'],
  ...['::/127', 'fe80::/10', 'ff00::/8'],
]);
const isPrivate = addressTest([
  ...['10.0.0.0/8', '100.64.0.0/10', '172.16.0.0/12', '192.0.0.0/24', '192.168.0.0/16'],
  ...['fc00::/7', 'fec0::/10'],
]);

/** Reads `host`, `host:port` or a URL. The port is NaN where there is none. */
export function parseDestination(text: string): Destination {
  const authority = text
    .trim()
    .replace(/^[\w+]+:\/\//, '')
    .replace(/[/?].*/, '');
  const [, name = authority, port] = /^(\[.*\]|[^:]*)(?::(\d+))?$/.exec(authority) ?? [];
  const host = domainToASCII(isIPv6(name) ? `[${name}]` : name).replace(/^\[|[\].]$/g, '');
  return { host, port: Number(port) };
}

/** `*.example.com` covers the names below example.com. An entry without a port covers every port. */
export function isListed(allowedHosts: readonly string[], { host, port }: Destination): boolean {
  return allowedHosts
    .map(parseDestination)
    .filter((allowed) => Number.isNaN(allowed.port) || allowed.port === port)
    .some((allowed) =>
      allowed.host.startsWith('*.')
        ? host.endsWith(allowed.host.slice(1))
        : host !== '' && host === allowed.host,
    );
}

/** Why a name that resolved to this address may not be reached, if it may not. */
export function addressProblem(address: string, listed: boolean, ownAddresses: string[]): string | undefined {
  if (isBarred(address)) return 'loopback and link-local addresses are never reachable';
  if (listed || !(isPrivate(address) || addressTest(ownAddresses)(address))) return undefined;
  return 'a private address is reachable only when the user allows its host (--allow-host)';
}

/** Musterlog's own servers, where the settings place them. */
export function ownServers(env: Settings): Destination[] {
  const settings = [
    [env.NATS_URL, 4222],
    [env.MONGODB_URI, 27017],
    [env.TEMPORAL_ADDRESS, 7233],
    [env.MUSTERLOG_URL, env.MUSTERLOG_URL?.startsWith('https:') ? 443 : 80],
  ] as const;
  return settings.flatMap(([value, usualPort]) =>
    (value?.replace(/\?.*/, '').split(',') ?? [])
      .map((server) => parseDestination(server.replace(/^.*@/, '')))
      .filter(({ host }) => host !== '')
      .map(({ host, port }) => ({ host, port: port || usualPort })),
  );
}
