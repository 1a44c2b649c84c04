import { node } from './node-toolchain.js';
import { python, PYTHON_SETTINGS, REQUIREMENTS } from './python-toolchain.js';
import {
  cargo,
  go,
  java,
  make,
  MAKEFILES,
  php,
  ruby,
  type ProjectCommand,
  type RootFiles,
} from './toolchains.js';

const MAX_INSTRUCTIONS = 16_000;
const MAX_NESTED = 50;

/** What a repository says about how to work on it. It is stored in the log, so it is only ever added to. */
export interface Survey {
  /** The root's AGENTS.md. */
  instructions?: string;
  /** The paths of those in folders, the shallowest first. Each holds for its own folder. */
  nestedInstructions: string[];
  /** A Makefile's come first, since it mostly wraps the others. */
  commands: ProjectCommand[];
  setup?: string;
  /** Why something is missing or doubtful, for a person or a model. */
  notes: string[];
}

const isInstructions = (path: string) => /(^|\/)agents\.md$/i.test(path);
const rootInstructions = (paths: readonly string[]) => paths.find((path) => /^agents\.md$/i.test(path));

/** The files whose text `surveyOf` needs. */
export function filesToSurvey(paths: readonly string[]): string[] {
  const wanted = new Set([
    ...[rootInstructions(paths), 'package.json', 'Cargo.toml', 'Gemfile', 'Gemfile.lock'],
    ...[...MAKEFILES, ...PYTHON_SETTINGS, ...REQUIREMENTS],
  ]);
  return paths.filter((path) => wanted.has(path));
}

export function surveyOf(paths: readonly string[], texts: ReadonlyMap<string, string>): Survey {
  const names = new Set(paths);
  const root: RootFiles = {
    has: (name) => names.has(name),
    text: (name) => (texts.get(name) ?? '').replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'),
  };
  const toolchains = [make, node, python, cargo, go, ruby, php, java].map((detect) => detect(root));
  const notes = toolchains.flatMap((toolchain) => toolchain.notes ?? []);
  const setup = toolchains.flatMap((toolchain) => toolchain.setup ?? []).join(' && ');

  const instructions = root.text(rootInstructions(paths) ?? '').trim();
  if (instructions.length > MAX_INSTRUCTIONS)
    notes.push(`AGENTS.md is cut at ${MAX_INSTRUCTIONS} characters. Read the rest in the file.`);
  const nested = paths
    .filter((path) => path.includes('/') && isInstructions(path))
    .filter((path) => !/(^|\/)(node_modules|vendor)\//.test(path))
    .sort((a, b) => a.split('/').length - b.split('/').length);
  if (nested.length > MAX_NESTED)
    notes.push(`Only ${MAX_NESTED} of ${nested.length} AGENTS.md files in folders are listed.`);

  return {
    ...(instructions && { instructions: instructions.slice(0, MAX_INSTRUCTIONS).toWellFormed() }),
    nestedInstructions: nested.slice(0, MAX_NESTED),
    commands: toolchains.flatMap(({ commands }) => commands),
    ...(setup && { setup }),
    notes,
  };
}
