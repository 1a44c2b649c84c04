import type { Command } from 'commander';
import type { CommandOptions } from '#client';
import { withClient } from '../connect.js';
import { change } from '../input/mission-options.js';
import { readTextFile } from '../input/text-file.js';
import type { Output } from '../output.js';
import { indent, lines, oneLine } from '../text/layout.js';

export function addProtocolCommands(program: Command, out: Output): void {
  const group = program.command('protocol').description('the ways of working that a Leader chooses from');

  group
    .command('list')
    .description('list the built-in protocols, then your own')
    .action(async () => {
      const all = await withClient(out, ({ protocols }) => protocols.list());
      const entries = all.map(({ name, builtIn, suits, stages }) =>
        lines(
          `${name}${builtIn ? '' : ' (your own)'}: ${stages.map(({ id }) => id).join(' → ') || 'no fixed stages'}`,
          indent(oneLine(suits)),
        ),
      );
      out.result(all, lines(...entries));
    });

  group
    .command('show <name>')
    .description('print one as YAML, which `save` takes')
    .action(async (name: string) => {
      const protocol = await withClient(out, ({ protocols }) => protocols.get(name));
      out.bytes(protocol, Buffer.from(protocol.yaml));
    });

  change(group, 'save <file>', 'add your own from YAML or JSON, or replace the one of that name').action(
    async (file: string, options: CommandOptions) => {
      const yaml = await readTextFile(file);
      const receipt = await withClient(out, ({ protocols }) => protocols.save(yaml, options));
      out.result(receipt, receipt.id);
    },
  );

  change(group, 'delete <name>', 'remove one of your own; missions that have begun keep it').action(
    async (name: string, options: CommandOptions) => {
      out.result(await withClient(out, ({ protocols }) => protocols.delete(name, options)), 'Deleted.');
    },
  );
}
