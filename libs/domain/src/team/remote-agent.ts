import { refuse } from '../log/refusal.js';

const PREFIX = 'a2a/';

/** A member whose model is `a2a/NAME` is an outside agent, which the stack's settings know by that name. */
export const isRemote = (model: string | undefined): boolean => model?.startsWith(PREFIX) ?? false;

/** An outside agent has none of the tools with which to lead or to gather evidence. */
export function checkRemote(member: { id: string; role: string; model?: string }, leads: boolean): void {
  if (isRemote(member.model) && (leads || member.role !== 'worker'))
    refuse(
      'invalid',
      `"${member.id}" is a remote agent (${String(member.model)}), which can be a Worker, but neither the lead nor a Verifier.`,
    );
}

type Settings = Record<string, string | undefined>;

export interface RemoteSettings {
  /** Its card's address. */
  card: URL;
  token?: string;
  /** The settings' names, less `_URL` and `_TOKEN`. */
  named: string;
}

/** The models of the remote agents that have an address. */
export function remoteModelsIn(env: Settings): string[] {
  return Object.keys(env).flatMap((setting) => {
    const name = /^MUSTERLOG_A2A_([A-Z\d_]+)_URL$/.exec(setting)?.[1];
    return name && env[setting]?.trim() ? PREFIX + name.toLowerCase().replaceAll('_', '-') : [];
  });
}

/**
 * The settings, or what is wrong with them. A team names an agent and never an address, so that nobody who can
 * edit a team can have the token sent elsewhere. No message shows a value.
 */
export function remoteSettings(model: string, env: Settings): RemoteSettings | string {
  const name = model.slice(PREFIX.length);
  if (!/^[a-z\d][a-z\d-]{0,39}$/.test(name))
    return `Write a remote agent as a2a/NAME, with up to 40 lower-case letters, digits and hyphens. Its address goes in the setting MUSTERLOG_A2A_NAME_URL.`;
  const named = `MUSTERLOG_A2A_${name.toUpperCase().replaceAll('-', '_')}`;
  const [address, token] = [env[`${named}_URL`]?.trim(), env[`${named}_TOKEN`]?.trim() || undefined];
  if (!address) return `Set ${named}_URL to the address of ${model}.`;
  const card = URL.parse(address);
  if (!card || !/^https?:$/.test(card.protocol) || card.username || card.password)
    return `${named}_URL must be an http or https address, with no password in it.`;
  if (token !== undefined && !/^[!-~]+$/.test(token))
    return `${named}_TOKEN must be the token alone: printable ASCII, with no "Bearer" before it.`;
  if (!card.pathname.endsWith('.json'))
    card.pathname = card.pathname.replace(/\/*$/, '/.well-known/agent-card.json');
  return { card, token, named };
}
