import { DIRECTORY_TOOLS, isGranted, type Rule } from '#domain';
import type { MissionTool } from '../mission/mission-tool.js';
import { changeAgent, changeCategory, changeTeam } from './change-directory.js';
import { readDirectory } from './read-directory.js';

export const directoryTools: MissionTool[] = [readDirectory, changeAgent, changeTeam, changeCategory];

/** Those that these rules do not grant by name, which the agent never sees. */
export function ungrantedTools(chain: readonly Rule[][]): MissionTool[] {
  const names: string[] = DIRECTORY_TOOLS.filter((name) => !isGranted(name, chain));
  return directoryTools.filter(({ name }) => names.includes(name));
}
