import { refuse, type MissionRequest, type MissionSettings } from '#domain';
import type { MissionInput, SettingsInput } from '../schema/commands.js';

/** Null means "not given" here, so the one limit that can be removed is removed by 0. */
export function settingsOf(input: SettingsInput): MissionSettings {
  const { limits } = input;
  return limits?.roundTimeoutSeconds === 0
    ? Object.assign({}, input, { limits: Object.assign({}, limits, { roundTimeoutSeconds: null }) })
    : input;
}

export function requestOf({ team, teamDefinition, ...input }: MissionInput): MissionRequest {
  if (team !== undefined && teamDefinition !== undefined)
    refuse('invalid', 'Give either team or teamDefinition, not both.');
  if (typeof teamDefinition === 'string')
    refuse('invalid', 'teamDefinition: give a JSON object, not a text that holds one');
  return { ...input, ...settingsOf(input), team: teamDefinition ?? team };
}
