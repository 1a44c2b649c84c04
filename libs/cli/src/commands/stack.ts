import type { Command } from 'commander';
import {
  doctor,
  findStack,
  LaunchError,
  launchStack,
  listProcesses,
  runInForeground,
  stopStack,
  type StackAddress,
} from '#launcher';
import { findGateway } from '../connect.js';
import { EXIT } from '../failures.js';
import { whole } from '../input/values.js';
import type { Output } from '../output.js';
import { indent, lines, table } from '../text/layout.js';

export const withWorkersOption = (command: Command): Command =>
  command.option('--workers <n>', 'copies of the worker service', whole(1, 64));

interface UpOptions {
  workers?: number;
  detach?: boolean;
  link: boolean;
}

async function up(out: Output, { workers, detach, link }: UpOptions): Promise<void> {
  const ready = ({ url, token }: StackAddress) => {
    // A browser sends no fragment, so the token reaches no log on the way.
    const signIn = link ? `${url}/#token=${encodeURIComponent(token)}` : undefined;
    if (out.json) out.note(`ready ${url}`);
    out.result({ url, console: signIn }, lines(`ready ${url}`, signIn && `console ${signIn}`));
  };
  if (!detach) return runInForeground({ workers }, ready);
  try {
    ready(await launchStack({ workers, detach }));
  } catch (error) {
    const running = error instanceof LaunchError && error.code === 'already-running' && (await findStack());
    if (!running) throw error;
    out.note(`${error.message} Nothing was changed.`);
    ready(running);
  }
}

export function addStackCommands(program: Command, out: Output): void {
  withWorkersOption(program.command('up'))
    .description('run the stack until Ctrl-C')
    .option('--detach', 'leave it running in the background')
    .option('--no-link', "leave out the console's sign-in link, which holds the token")
    .action((options: UpOptions) => up(out, options));

  program
    .command('down')
    .description('stop the stack; unfinished missions go on at its next start')
    .action(async () => {
      const stopped = await stopStack();
      out.result({ stopped }, stopped ? 'Stopped.' : 'No stack is running.');
    });

  program
    .command('ps')
    .description("list the stack's processes")
    .action(() => {
      const processes = listProcesses();
      const rows = processes.map(({ name, pid }) => [name, String(pid)]);
      out.result(processes, rows.length > 0 ? table([['NAME', 'PID'], ...rows]) : 'No stack is running.');
    });

  program
    .command('doctor')
    .description('name what is missing on this machine, and the cure')
    .action(async () => {
      const system = await (await findGateway().catch(() => undefined))?.client.system();
      // A running stack may have its model from the console.
      const model = system?.modelProblem === null && {
        ok: true,
        found: `${String(system.defaultModel)} (not called)`,
        cure: undefined,
      };
      const checks = (await doctor()).map((check) =>
        check.name === 'model' ? { ...check, ...model } : check,
      );
      const rows = table(checks.map(({ ok, name, found }) => [ok ? 'ok' : 'FAIL', name, found])).split('\n');
      out.result(
        checks,
        checks.map(({ cure }, index) => lines(rows[index], cure && indent(cure, '      '))).join('\n'),
      );
      if (checks.some(({ ok }) => !ok)) out.exitCode = EXIT.failed;
    });
}
