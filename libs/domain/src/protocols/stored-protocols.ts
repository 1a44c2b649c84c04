import { isDeepStrictEqual } from 'node:util';
import type { AggregateRef } from '../log/commit.js';
import { changed, type CommitContext, type Decider } from '../log/decider.js';
import { parseInput } from '../log/parse-input.js';
import { refuse } from '../log/refusal.js';
import { BUILT_IN_PROTOCOLS } from './built-in-protocols.js';
import { protocolSchema, type Protocol } from './protocol.js';
import { requirePerson } from '../log/agent-callers.js';

export const PROTOCOLS: AggregateRef = {
  ownerKind: 'protocols',
  ownerId: 'protocols',
  kind: 'protocols',
  id: 'protocols',
};
/** Every Leader is shown them all. */
const MOST = 50;

/** The users' own. */
export interface StoredProtocols {
  protocols: Map<string, Protocol>;
}

export type ProtocolCommand = { type: 'save'; definition: unknown } | { type: 'delete'; name: string };

// These are stored for ever. Add types and optional fields; never rename, remove or reinterpret one.
export type ProtocolEvent =
  { type: 'protocolSaved'; protocol: Protocol } | { type: 'protocolDeleted'; name: string };

/** A user's own hides a built-in one that a later release gives the same name. */
export function allProtocols(own: Iterable<Protocol> = []): Protocol[] {
  return [...new Map([...BUILT_IN_PROTOCOLS, ...own].map((protocol) => [protocol.name, protocol])).values()];
}

export function protocolNamed(name: string, own?: Protocol[]): Protocol {
  const all = allProtocols(own);
  return (
    all.find((protocol) => protocol.name === name) ??
    refuse(
      'notFound',
      `There is no protocol "${name}". The protocols are: ${all.map((one) => one.name).join(', ')}.`,
    )
  );
}

function decide(
  { protocols }: StoredProtocols = { protocols: new Map() },
  command: ProtocolCommand,
  { actor }: CommitContext,
): ProtocolEvent[] {
  if (actor.kind !== 'person') refuse('forbidden', 'Only a person may do this.');
  requirePerson(actor, 'change protocols');
  const protocol =
    command.type === 'save'
      ? parseInput(protocolSchema, command.definition)
      : protocolNamed(command.name.toLowerCase(), [...protocols.values()]);
  const { name } = protocol;
  const old = protocols.get(name);
  if (!old && BUILT_IN_PROTOCOLS.some((builtIn) => builtIn.name === name))
    refuse('forbidden', `"${name}" is built in, and cannot be changed. Save a copy under another name.`);
  if (command.type === 'delete') return [{ type: 'protocolDeleted', name }];
  if (!old && protocols.size >= MOST)
    refuse('limit', `There may be ${MOST} protocols of your own. Delete one first.`);
  return isDeepStrictEqual(old, protocol) ? [] : [{ type: 'protocolSaved', protocol }];
}

function evolve(state: StoredProtocols | undefined, event: ProtocolEvent): StoredProtocols {
  return changed(state ?? { protocols: new Map<string, Protocol>() }, ({ protocols }) => {
    if (event.type === 'protocolSaved') protocols.set(event.protocol.name, event.protocol);
    else protocols.delete(event.name);
  });
}

export const protocolsDecider: Decider<StoredProtocols, ProtocolCommand, ProtocolEvent> = { decide, evolve };
