import { describe, expect, it } from '@jest/globals';
import { filesToSurvey, surveyOf } from './survey.js';

function survey(files: Record<string, string>) {
  const paths = Object.keys(files);
  const found = surveyOf(paths, new Map(filesToSurvey(paths).map((path) => [path, files[path]!])));
  return { ...found, commands: found.commands.map(({ command }) => command) };
}
const manifest = (more = {}) => JSON.stringify({ scripts: { test: 'jest', lint: 'eslint' }, ...more });
const NODE = { 'package.json': manifest() };

describe('surveyOf', () => {
  it.each<[Record<string, string>, string | undefined, string]>([
    [{ ...NODE, 'package-lock.json': '' }, 'npm ci', 'npm test'],
    [{ ...NODE, 'pnpm-lock.yaml': '' }, 'pnpm install --frozen-lockfile', 'pnpm test'],
    [{ ...NODE, 'yarn.lock': '' }, 'yarn install --frozen-lockfile', 'yarn test'],
    [{ ...NODE, 'yarn.lock': '', '.yarnrc.yml': '' }, 'yarn install --immutable', 'yarn test'],
    [{ ...NODE, 'bun.lock': '' }, 'bun install --frozen-lockfile', 'bun run test'],
    [NODE, undefined, 'npm test'],
    [{ 'package.json': manifest({ devDependencies: { jest: '1' } }) }, 'npm install', 'npm test'],
    [
      { 'package.json': manifest({ packageManager: 'pnpm@9.0.0' }), 'pnpm-lock.yaml': '', 'yarn.lock': '' },
      'pnpm install --frozen-lockfile',
      'pnpm test',
    ],
    [
      { 'pyproject.toml': '[tool.pytest]', 'uv.lock': '' },
      'uv sync --frozen',
      'uv run --no-sync python3 -m pytest',
    ],
    [{ 'poetry.lock': '' }, 'poetry install --no-interaction', 'poetry run python3 -m unittest discover'],
    [
      {
        'requirements.txt': '',
        'pyproject.toml': '[project]\n[project.optional-dependencies]\ntest = ["pytest"]',
      },
      "python3 -m venv .venv && .venv/bin/pip install -r requirements.txt -e '.[test]' pytest",
      '.venv/bin/python3 -m pytest',
    ],
    [
      { 'Cargo.toml': '[workspace]', 'Cargo.lock': '' },
      'cargo fetch --locked',
      'cargo test --offline --workspace',
    ],
    [{ ...NODE, 'package-lock.json': '', 'go.mod': '' }, 'npm ci && go mod download', 'npm test'],
    [
      { Gemfile: "gem 'rspec'" },
      'bundle config set --global path "$HOME/.gems" && bundle install',
      'bundle exec rspec',
    ],
    [{ 'pom.xml': '', mvnw: '' }, undefined, './mvnw -B test'],
    [
      { Makefile: 'test := 1\n.PHONY: test\nbuild check: x\n\tgo', 'go.mod': '' },
      'go mod download',
      'make check',
    ],
  ])('reads %j, also with a BOM and CRLF', (files, setup, test) => {
    const found = survey(files);
    expect([found.setup, found.commands[0]]).toEqual([setup, test]);
    const saved = Object.entries(files).map(([name, text]) => [
      name,
      `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    ]);
    expect(survey(Object.fromEntries(saved))).toEqual(found);
  });

  it.each<[Record<string, string>, string]>([
    [{ ...NODE, 'package-lock.json': '', 'yarn.lock': '' }, 'package-lock.json and yarn.lock'],
    [{ 'uv.lock': '', 'poetry.lock': '' }, 'uv.lock and poetry.lock'],
    [{ 'package.json': '{"scripts":', 'package-lock.json': '' }, 'not valid JSON'],
  ])('guesses no setup for %j, and says why', (files, cause) => {
    const { setup, notes } = survey(files);
    expect([setup, notes]).toEqual([undefined, [expect.stringContaining(cause)]]);
  });

  it.each(['null', '[]', '{"scripts": {"test": 1}}', '{"scripts": {"test": "echo no test specified"}}'])(
    'finds no command in %s',
    (text) => expect(survey({ 'package.json': text }).commands).toEqual([]),
  );

  it('caps the instructions, and lists those in folders', () => {
    const files = {
      'AGENTS.md': 'x'.repeat(20_000),
      'a/b/AGENTS.md': '',
      'c/AGENTS.md': '',
      'vendor/AGENTS.md': '',
    };
    expect(survey(files)).toMatchObject({
      instructions: 'x'.repeat(16_000),
      nestedInstructions: ['c/AGENTS.md', 'a/b/AGENTS.md'],
      notes: [expect.stringContaining('is cut')],
    });
  });
});
