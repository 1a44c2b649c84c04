import type { Command } from 'commander';
import type { Output } from '../output.js';
import { withWorkersOption } from './stack.js';

export function addServiceCommands(program: Command, out: Output): void {
  const group = program.command('service').description('keep the stack running after a reboot');

  withWorkersOption(group.command('install'))
    .description("install a systemd user unit or a launchd agent, with this shell's settings")
    .option('--no-start', 'only write its files')
    .action(async (options: { workers?: number; start: boolean }) => {
      await (await import('../service/manage-service.js')).install(out, options);
    });

  group
    .command('uninstall')
    .description('stop and remove it; the data stays')
    .action(async () => {
      await (await import('../service/manage-service.js')).uninstall(out);
    });
}
