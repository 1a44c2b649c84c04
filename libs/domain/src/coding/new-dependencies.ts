import type { FileDiff } from './parse-diff.js';

interface Manifest {
  file: RegExp;
  /** Its first group that matches is a dependency's name. */
  entry: RegExp;
  /** A line that begins a section, and which of those hold dependencies. A hunk may begin inside any. */
  sections?: { start: RegExp; wanted: RegExp };
}

const TOML = { start: /^\[/, wanted: /dependenc|packages|^\[(project|build-system)\]/ };
const MANIFESTS: Manifest[] = [
  {
    file: /(^|\/)(package|composer)\.json$/,
    entry: /^\s*"([@\w][\w./-]*)" *: *"(?:[~^<>=]* ?v?\d|\*|latest|next|[a-z+]+:(?!\w*\s)|[\w-]+\/[\w.#-]+")/,
    sections: {
      start: /^\s*("[^"]+" *: *\{$|\})/,
      wanted: /ependencies"|"(require(-dev)?|overrides|resolutions)"/,
    },
  },
  { file: /(^|\/)[\w.-]*requirements[\w./-]*\.(txt|in)$/, entry: /^(?:-e +)?([A-Za-z][\w.-]*)/ },
  {
    file: /(^|\/)(pyproject\.toml|Cargo\.toml|Pipfile)$/,
    entry:
      /^\[[\w.-]*dependencies\.([\w-]+)\]$|^([\w-]+)(?:\.workspace *=| *= *(?:"[~^<>=]*[\d*]|\{.*\b(?:version|git|path|workspace)\b))/,
    sections: TOML,
  },
  { file: /(^|\/)go\.mod$/, entry: /^(?:require)?\s+(\S+) v\d(?!.*\/\/ indirect)|=> (\S+)/ },
  { file: /(^|\/)Gemfile$|\.gemspec$/, entry: /(?:^\s*gem|add_\w*dependency)[ (]+['"]([^'"]+)/ },
  { file: /(^|\/)pom\.xml$/, entry: /<artifactId>([^<]+)/ },
  { file: /\.gradle(\.kts)?$/, entry: /^\s*\w+[ (]+['"]([\w.-]+:[\w.-]+)/ },
];
const OWN_FIELDS =
  /^(version|edition|rust-version|resolver|requires-python|python|node|main|types|homepage|url|repository|line-length)$/;

/** Python lists requirements as strings, on one line or on many. */
function requirementsIn(text: string): string[] {
  if (/^\s*(?!dependencies|requires |dev|tests? )[\w-]+ *=/.test(text)) return [];
  return [...text.matchAll(/(?:^|[[,])\s*["']([A-Za-z][\w.-]*)(?=["'[;<>=~!]| [<>=~!@(;])/g)].map(
    ([, name = '']) => name,
  );
}

function namesOn(side: '+' | '-', { path, hunks }: FileDiff, { entry, sections }: Manifest): string[] {
  return hunks.flatMap((hunk) => {
    let wanted = true;
    return hunk.flatMap(({ sign, text }) => {
      if (sign !== side && sign !== ' ') return [];
      if (sections?.start.test(text)) wanted = sections.wanted.test(text);
      if (!wanted || sign !== side) return [];
      const name = entry.exec(text)?.slice(1).find(Boolean);
      if (name) return OWN_FIELDS.test(name) ? [] : [name];
      return path.endsWith('pyproject.toml') ? requirementsIn(text) : [];
    });
  });
}

/** The packages that a manifest names now and did not before. A new version of one is not new. */
export function newDependencies(file: FileDiff): string[] {
  const manifest = MANIFESTS.find((it) => it.file.test(file.path));
  if (!manifest) return [];
  return [...new Set(namesOn('+', file, manifest)).difference(new Set(namesOn('-', file, manifest)))];
}
