import type { MissionInput } from '#client';
import { readYamlFile } from './yaml-file.js';

export const readTeamFile = async (file: string): Promise<object> =>
  (await readYamlFile(file, 'team', '`name:` and `members:`')).mapping;

/** The spelling decides, so a stray file in the current folder never stands in for a team of that name. */
export async function teamInput(value: string): Promise<Pick<MissionInput, 'team' | 'teamDefinition'>> {
  return /\/|\.(ya?ml|json)$/i.test(value) ? { teamDefinition: await readTeamFile(value) } : { team: value };
}
