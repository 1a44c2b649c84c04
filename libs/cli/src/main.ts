import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { checkoutFile } from './checkout.js';
import { addApplyCommands } from './commands/apply.js';
import { addDemoCommand } from './commands/demo.js';
import { addDirectoryCommands } from './commands/directory.js';
import { addEvidenceCommands } from './commands/evidence.js';
import { addInspectCommands } from './commands/inspect.js';
import { addKnowledgeCommands } from './commands/knowledge.js';
import { addLessonCommands } from './commands/lesson.js';
import { addRunCommands } from './commands/run.js';
import { addScheduleCommands } from './commands/schedule.js';
import { addServiceCommands } from './commands/service.js';
import { addSkillCommands } from './commands/skill.js';
import { addStackCommands } from './commands/stack.js';
import { addSteerCommands } from './commands/steer.js';
import { addWhiteboardCommand } from './commands/whiteboard.js';
import { EXIT, explain, UsageError } from './failures.js';
import { Output } from './output.js';

const GROUPS = {
  'Missions:': [addRunCommands, addApplyCommands, addDemoCommand, addScheduleCommands],
  'Looking at missions:': [addInspectCommands, addEvidenceCommands, addWhiteboardCommand],
  'Steering a mission:': [addSteerCommands],
  'Agents and teams:': [addDirectoryCommands],
  'What teams know:': [addKnowledgeCommands, addLessonCommands, addSkillCommands],
  'The stack:': [addStackCommands, addServiceCommands],
};

/** Runs one command line, and gives its exit code. */
export async function main(args: string[]): Promise<number> {
  const program = new Command('musterlog');
  const out = new Output(() => program.opts<{ json?: boolean }>().json === true);
  const { version } = JSON.parse(readFileSync(checkoutFile('package.json'), 'utf8')) as { version: string };
  let help = '';
  const keep = (text: string) => (help += text);
  program
    .description('Teams of AI agents whose work counts only once it is independently verified.')
    .option('--json', 'print JSON alone on stdout')
    .on('option:version', () => {
      throw new CommanderError(0, 'version', version);
    })
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: keep,
      writeErr: keep,
      outputError: () => undefined,
      getOutHasColors: () => false,
    });
  // The program's options are taken from anywhere in the line, and a skill has versions of its own.
  if (args.find((arg) => arg !== '--json') !== 'skill') program.option('--version', 'print the version');
  for (const [heading, adders] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const add of adders) add(program, out);
  }

  try {
    await program.parseAsync(args, { from: 'user' });
    return out.exitCode;
  } catch (error) {
    if (!(error instanceof CommanderError)) return out.fail(explain(error));
    if (error.exitCode === 0) {
      // Parsing stopped here, so it may not have come to --json.
      if (args.includes('--json')) program.setOptionValue('json', true);
      if (error.code === 'version') out.result({ version }, version);
      else out.result({ help }, help.trimEnd());
      return EXIT.ok;
    }
    const message = help ? `Name a command.\n\n${help.trimEnd()}` : error.message.replace(/^error: /, '');
    return out.fail(explain(new UsageError(message)));
  }
}
