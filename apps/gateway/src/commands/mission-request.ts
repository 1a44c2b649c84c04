import { refuse, type MissionRequest, type MissionSettings } from '#domain';
import type { MissionInput, SettingsInput } from '../schema/commands.js';
import { readYaml, readYamlPatch } from '#core';

/** Null means "not given" here, so the one limit that can be removed is removed by 0. */
export function settingsOf(input: SettingsInput): MissionSettings {
  const { limits } = input;
  return limits?.roundTimeoutSeconds === 0
    ? Object.assign({}, input, { limits: Object.assign({}, limits, { roundTimeoutSeconds: null }) })
    : input;
}

export const populationIn = (given: unknown): unknown =>
  typeof given === 'string' ? readYaml(given) : given;

/** In a state, null is a value. */
export const stateIn = (given: unknown): unknown =>
  typeof given === 'string' ? readYamlPatch(given) : given;

export function requestOf({ team, teamDefinition, ...input }: MissionInput): MissionRequest {
  if (team !== undefined && teamDefinition !== undefined)
    refuse('invalid', 'Give either team or teamDefinition, not both.');
  if (typeof teamDefinition === 'string')
    refuse('invalid', 'teamDefinition: give a JSON object, not a text that holds one');
  const simulated = { population: populationIn(input.population), environment: stateIn(input.environment) };
  return { ...input, ...settingsOf(input), ...simulated, team: teamDefinition ?? team };
}
