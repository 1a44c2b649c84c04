import { refuse } from '#domain';
import type { MemberChanges } from './schema/members.js';
import type { TeamChanges } from './schema/teams.js';

// Inputs are merge patches already, but for the few places where the API has a second spelling.

const SWITCHES = { team: null, on: true, work: true, off: false };
const switchOf = (value: keyof typeof SWITCHES | null | undefined): boolean | null | undefined =>
  value === undefined ? undefined : SWITCHES[value ?? 'team'];

export function memberPatch({ memorySearch, workMode, ...changes }: MemberChanges): object {
  const given: Partial<Record<'rag' | 'work' | 'deep', boolean | null>> =
    changes.modes === null ? { rag: null, work: null, deep: null } : Object.assign({}, changes.modes);
  const modes = { ...given };
  for (const [field, mode, value] of [
    ['memorySearch', 'rag', switchOf(memorySearch)],
    ['workMode', 'work', switchOf(workMode)],
  ] as const) {
    if (value === undefined) continue;
    if (typeof given[mode] === 'boolean' && given[mode] !== value)
      refuse('invalid', `${field} and modes.${mode} are the same setting, and they disagree`);
    modes[mode] = value;
  }
  return { ...changes, modes };
}

export function teamPatch(changes: TeamChanges): object {
  const { limits, members } = changes;
  return Object.assign(
    {},
    changes,
    members && { members: members.map(memberPatch) },
    // As in a mission's settings, 0 removes the limit on a round's time.
    limits?.roundTimeoutSeconds === 0 && { limits: Object.assign({}, limits, { roundTimeoutSeconds: null }) },
  );
}
