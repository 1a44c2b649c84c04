import type { LookupAddress } from 'node:dns';
import { networkInterfaces } from 'node:os';
import { WebError } from '#core';
import { fetchProblem, ownServers, parseDestination, type Destination } from '#domain';

export type Settings = Record<string, string | undefined>;
export type Resolver = (host: string) => Promise<LookupAddress[]>;

const GATEWAY_PORT = 7420;

/** Applies the address rule to what DNS answers. */
export class AddressGuard {
  private readonly ownerAllows: string[];
  private readonly servers: Destination[];

  constructor(
    env: Settings,
    private readonly resolve: Resolver,
  ) {
    this.ownerAllows = env.MUSTERLOG_FETCH_ALLOW?.split(/[\s,]+/).filter(Boolean) ?? [];
    this.servers = [
      ...ownServers(env),
      { host: '127.0.0.1', port: Number(env.MUSTERLOG_PORT) || GATEWAY_PORT },
    ];
  }

  /** The addresses at which this URL may be fetched. One that is not allowed refuses them all. */
  async addressesFor(url: URL, missionAllows: readonly string[]): Promise<LookupAddress[]> {
    const { host } = parseDestination(url.host);
    const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
    const addresses = await this.resolve(host);
    const servers = this.servers.filter((server) => server.port === port);
    const found = await Promise.all(servers.map((server) => this.resolve(server.host).catch(() => [])));
    const policy = {
      ownerAllows: this.ownerAllows,
      missionAllows,
      ownAddresses: Object.values(networkInterfaces()).flatMap((list = []) =>
        list.map(({ address }) => address),
      ),
      ownServers: found.flat().map(({ address }) => ({ host: address, port })),
    };
    for (const { address } of addresses) {
      const problem = fetchProblem({ host, port }, address, policy);
      if (problem) throw new WebError('refused', `${url.host} was not fetched: ${problem}.`);
    }
    return addresses;
  }
}
