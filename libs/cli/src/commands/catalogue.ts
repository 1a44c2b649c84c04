import type { Command } from 'commander';
import type { Output } from '../output.js';

type Add = (program: Command, out: Output) => void;
/** The commands that one module adds, and how to load it. */
type Entry = [names: string, load: () => Promise<Add>];

/** By their headings in the help. */
export const CATALOGUE: Record<string, Entry[]> = {
  'Missions:': [
    ['run wait', async () => (await import('./run.js')).addRunCommands],
    ['apply patch', async () => (await import('./apply.js')).addApplyCommands],
    ['demo', async () => (await import('./demo.js')).addDemoCommand],
    ['schedule', async () => (await import('./schedule.js')).addScheduleCommands],
  ],
  'The front desk:': [
    ['chat', async () => (await import('./chat.js')).addChatCommand],
    ['pair chat-user', async () => (await import('./chat-user.js')).addChatUserCommands],
    ['webhook', async () => (await import('./webhook.js')).addWebhookCommands],
  ],
  'Looking at missions:': [
    [
      'list status agents conversation cost download',
      async () => (await import('./inspect.js')).addInspectCommands,
    ],
    ['sources log', async () => (await import('./evidence.js')).addEvidenceCommands],
    ['whiteboard', async () => (await import('./whiteboard.js')).addWhiteboardCommand],
  ],
  'Steering a mission:': [
    [
      'say approve reject answer pause resume stop set spawn abort kill override lead join signal',
      async () => (await import('./steer.js')).addSteerCommands,
    ],
  ],
  'Forks, exports and backups:': [
    ['fork compare', async () => (await import('./fork.js')).addForkCommands],
    ['export audit import signer', async () => (await import('./audit.js')).addAuditCommands],
    ['backup restore', async () => (await import('./backup.js')).addBackupCommands],
  ],
  'Protocols and simulation:': [
    ['protocol', async () => (await import('./protocol.js')).addProtocolCommands],
    ['environment', async () => (await import('./environment.js')).addEnvironmentCommands],
    ['population', async () => (await import('./population.js')).addPopulationCommands],
  ],
  'Agents and teams:': [
    ['agent team category repo', async () => (await import('./directory.js')).addDirectoryCommands],
  ],
  'What teams know:': [
    ['knowledge', async () => (await import('./knowledge.js')).addKnowledgeCommands],
    ['lesson', async () => (await import('./lesson.js')).addLessonCommands],
    ['skill', async () => (await import('./skill.js')).addSkillCommands],
  ],
  'Access:': [['key', async () => (await import('./key.js')).addKeyCommands]],
  'The log:': [
    ['events state', async () => (await import('./events.js')).addEventCommands],
    ['replay parked erase', async () => (await import('./replay.js')).addReplayCommands],
  ],
  'Measuring:': [['eval', async () => (await import('./eval.js')).addEvalCommands]],
  'The stack:': [
    ['up down ps doctor', async () => (await import('./stack.js')).addStackCommands],
    ['pools worker', async () => (await import('./pools.js')).addPoolCommands],
    ['service', async () => (await import('./service.js')).addServiceCommands],
    ['mcp', async () => (await import('./mcp.js')).addMcpCommand],
  ],
};

/** Loads only the module of the named command. Any other word gets them all, for the help or a suggestion. */
export async function addCommands(program: Command, out: Output, name = ''): Promise<void> {
  const all = Object.entries(CATALOGUE).flatMap(([heading, entries]) =>
    entries.map(([names, load]) => ({ heading, names: names.split(' '), load })),
  );
  const named = all.find(({ names }) => names.includes(name));
  for (const { heading, load } of named ? [named] : all) (await load())(program.commandsGroup(heading), out);
}
