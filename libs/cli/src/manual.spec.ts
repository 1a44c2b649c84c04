import { existsSync, globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { Command } from 'commander';
import GithubSlugger from 'github-slugger';
import { addCommands } from './commands/catalogue.js';
import { Output } from './output.js';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const read = (file: string) => readFileSync(path.resolve(ROOT, file), 'utf8');
const find = (...patterns: string[]) => globSync(patterns, { cwd: ROOT });
const matches = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map((match) => match[1] ?? match[0]);
const prose = (page: string) => read(page).replace(/^```[^]*?^```/gm, '');
const PAGES = find('*.md', 'docs/*.md', 'examples/*/README.md');
/** A stream's name, and what two providers' settings begin with. */
const NOT_SETTINGS = new Set(['MUSTERLOG_WORK', 'MUSTERLOG_COMPATIBLE', 'MUSTERLOG_DEMO']);
const manual = PAGES.map(read).join('\n');

async function commands() {
  const program = new Command('musterlog').option('--json').option('--help').option('--version');
  await addCommands(program, new Output(() => false), undefined);
  return program;
}

test('every link leads to a file, and to a heading in it', () => {
  const broken = PAGES.flatMap((page) =>
    matches(prose(page).replace(/`[^`\n]*`/g, ''), /\]\((?!\w+:)([^)\s]+)\)/g).flatMap((link) => {
      const [file, anchor] = link.split('#');
      const target = file ? path.resolve(ROOT, path.dirname(page), file) : path.resolve(ROOT, page);
      const slugger = new GithubSlugger();
      const headings = () => matches(prose(target), /^#+ (.*)/gm).map((text) => slugger.slug(text));
      return existsSync(target) && (!anchor || headings().includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test('the README leads to every page', () => {
  expect(find('docs/*.md').filter((page) => !read('README.md').includes(`(${page}`))).toEqual([]);
});

test("the examples use only the CLI's own commands and options", async () => {
  const program = await commands();
  const lines = matches(
    manual.replaceAll('\\\n', ''),
    /(?:^|`|=\S+ )(?:musterlog|npm start --) ([a-z][^`\n]*)/gm,
  );
  const wrong = lines.filter((line) => {
    const words = line
      .replace(/"[^"]*"|'[^']*'/g, 'TEXT')
      .replace(/ (?:#|\||&&) .*/, '')
      .split(/[\s[\]]+/);
    const named = (parent?: Command, word?: string) => parent?.commands.find((one) => one.name() === word);
    const command = named(program, words[0]);
    const subcommand = named(command, words[1]);
    // With none named, it is the default one.
    const chosen = [program, command, ...(subcommand ? [subcommand] : (command?.commands ?? []))];
    const known = chosen.flatMap((one) => one?.options.map(({ long }) => long) ?? []);
    return !command || words.some((word) => word.startsWith('--') && !known.includes(word));
  });
  expect(lines.length).toBeGreaterThan(50);
  expect(wrong).toEqual([]);
});

test('cli.md names every command', async () => {
  const names = (await commands()).commands.map((command) => command.name());
  expect(
    names.filter((name) => !new RegExp(`(\`|musterlog )${name}[ \`]`).test(read('docs/cli.md'))),
  ).toEqual([]);
});

test('the manual has the settings that the code reads, and no others', () => {
  const settingsIn = (text: string) => new Set(matches(text, /\bMUSTERLOG_[A-Z_]*[A-Z]\b/g));
  const source = find('{apps,libs,bin}/**/*.{ts,js}').filter((file) => !/\.spec\.|node_modules/.test(file));
  const used = settingsIn(source.map(read).join('\n'));
  const elsewhere = settingsIn(
    find('tests/**/*.ts', 'tools/*.js', 'docker-compose.yml').map(read).join('\n'),
  );
  const documented = settingsIn(manual);
  expect([...used.difference(documented).difference(NOT_SETTINGS)]).toEqual([]);
  expect([...documented.difference(used.union(elsewhere))]).toEqual([]);
});
