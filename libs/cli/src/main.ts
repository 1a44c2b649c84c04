import { Command, CommanderError } from 'commander';
import { installedVersion } from './checkout.js';
import { addCommands } from './commands/catalogue.js';
import { EXIT, explain, UsageError } from './failures.js';
import { Output } from './output.js';

/** Runs one command line, and gives its exit code. */
export async function main(args: string[]): Promise<number> {
  const program = new Command('musterlog');
  const out = new Output(() => program.opts<{ json?: boolean }>().json === true);
  const version = installedVersion();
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
  const name = args.find((arg) => arg !== '--json');
  // The program's options are taken from anywhere in the line, and a skill has versions of its own.
  if (name !== 'skill') program.option('--version', 'print the version');
  await addCommands(program, out, name);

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
