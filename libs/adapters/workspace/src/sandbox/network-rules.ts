import { addressKind, addressTest } from '#domain';

export { addressTest, isListed, ownServers, parseDestination, type Destination } from '#domain';

/** Why a name that resolved to this address may not be reached, if it may not. */
export function addressProblem(address: string, listed: boolean, ownAddresses: string[]): string | undefined {
  const kind = addressKind(address);
  if (kind === 'loopback' || kind === 'barred')
    return 'loopback and link-local addresses are never reachable';
  if (listed || !(kind === 'private' || addressTest(ownAddresses)(address))) return undefined;
  return 'a private address is reachable only when the user allows its host (--allow-host)';
}
