import { expect, test } from '@jest/globals';
import { Command } from 'commander';
import type { Output } from '../output.js';
import { CATALOGUE } from './catalogue.js';

test.each(Object.values(CATALOGUE).flat())('one module adds just these: %s', async (names, load) => {
  const program = new Command();
  (await load())(program, {} as Output);
  expect(program.commands.map((command) => command.name()).join(' ')).toBe(names);
});
