import { addressKind, addressTest, isListed, type Destination } from './network-address.js';

export interface FetchPolicy {
  /** From the owner's settings. Opens private and loopback addresses. */
  ownerAllows: readonly string[];
  /** From the mission. Opens private addresses only. */
  missionAllows: readonly string[];
  /** This machine's interfaces, which count as private even where they are public. */
  ownAddresses: string[];
  /** Where the stack's servers listen, with addresses for hosts. */
  ownServers: Destination[];
}

/** Why a page may not be fetched from this address, to which its host resolved, if it may not. */
export function fetchProblem(
  destination: Destination,
  address: string,
  policy: FetchPolicy,
): string | undefined {
  const kind = addressKind(address);
  if (kind === 'barred') return 'link-local and reserved addresses are never fetched';

  const isInterface = addressTest(policy.ownAddresses);
  const isHere = (other: string): boolean => addressKind(other) === 'loopback' || isInterface(other);
  // A server on this machine may answer on any of the machine's addresses.
  const isOwnServer = policy.ownServers.some(
    ({ host, port }) =>
      port === destination.port && (addressTest([host])(address) || (isHere(host) && isHere(address))),
  );
  if (isOwnServer) return "Musterlog's own servers are never fetched";

  if (isListed(policy.ownerAllows, destination)) return undefined;
  if (kind === 'loopback')
    return 'a loopback address is fetched only when the owner lists its host in MUSTERLOG_FETCH_ALLOW';
  if ((kind === 'public' && !isInterface(address)) || isListed(policy.missionAllows, destination))
    return undefined;
  return 'a private address is fetched only when its host is allowed, by --allow-host or MUSTERLOG_FETCH_ALLOW';
}
