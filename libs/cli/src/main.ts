import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { checkoutFile } from './checkout.js';
import { addDemoCommand } from './commands/demo.js';
import { addDirectoryCommands } from './commands/directory.js';
import { addInspectCommands } from './commands/inspect.js';
import { addRunCommands } from './commands/run.js';
import { addScheduleCommands } from './commands/schedule.js';
import { addServiceCommands } from './commands/service.js';
import { addStackCommands } from './commands/stack.js';
import { addSteerCommands } from './commands/steer.js';
import { EXIT, explain, UsageError } from './failures.js';
import { Output } from './output.js';

const GROUPS = {
  'Missions:': [addRunCommands, addDemoCommand, addScheduleCommands],
  'Looking at missions:': [addInspectCommands],
  'Steering a mission:': [addSteerCommands],
  'Agents and teams:': [addDirectoryCommands],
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
    .option('--version', 'print the version')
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
