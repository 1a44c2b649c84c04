import { BlockList, isIPv6 } from 'node:net';
import { domainToASCII } from 'node:url';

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

/** An IPv4 range, and the IPv6 ranges from which a NAT64 or 6to4 gateway would lead to it. */
function withGateways(range: string): string[] {
  const [address = '', bits = '32'] = range.split('/');
  const hex = Buffer.from(address.split('.').map(Number)).toString('hex');
  const groups = `${hex.slice(0, 4)}:${hex.slice(4)}`;
  return [range, `64:ff9b::${groups}/${96 + Number(bits)}`, `2002:${groups}::/${16 + Number(bits)}`];
}

const isLoopback = addressTest(['127.0.0.0/8', '::1']);
const isBarred = addressTest([
  ...['0.0.0.0/8', '127.0.0.0/8', '169.254.0.0/16', '224.0.0.0/3'].flatMap(withGateways),
  ...['::/96', 'fe80::/10', 'ff00::/8'],
  // Some clouds hand out credentials at addresses that are not link-local.
  ...['100.100.100.200', '168.63.129.16'].flatMap(withGateways),
  'fd00:ec2::254',
]);
const isPrivate = addressTest([
  ...['10.0.0.0/8', '100.64.0.0/10', '172.16.0.0/12', '192.0.0.0/24', '192.168.0.0/16'].flatMap(withGateways),
  ...['fc00::/7', 'fec0::/10', '64:ff9b:1::/48'],
]);

/** `barred` is link-local, where clouds hand out credentials, and what names no one host, such as multicast. */
export function addressKind(address: string): 'loopback' | 'barred' | 'private' | 'public' {
  if (isLoopback(address)) return 'loopback';
  if (isBarred(address)) return 'barred';
  return isPrivate(address) ? 'private' : 'public';
}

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

/** Musterlog's own servers, where the settings place them. */
export function ownServers(env: Record<string, string | undefined>): Destination[] {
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
