const MAX_LINE = 2000;
const MAX_FLAGS = 40;
const ESCAPES: Partial<Record<string, string>> = { n: '\n', t: '\t', r: '\r' };

export interface DiffLine {
  sign: '+' | '-' | ' ';
  text: string;
  /** In the new file. For a removed line, where it would be. */
  number: number;
}

export interface FileDiff {
  path: string;
  /** Differs from `path` for a file that was renamed. */
  oldPath: string;
  change: 'added' | 'modified' | 'deleted';
  /** Given where the file is new, or its mode has changed. */
  newMode?: string;
  /** Git shows no lines of such a file. One NUL byte makes it so. */
  binary: boolean;
  hunks: DiffLine[][];
}

/** Git quotes a name with odd characters, and ends one that has spaces with a tab. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name.replace(/\t$/, '');
  return name
    .slice(1, name.lastIndexOf('"'))
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
}

function parseFile(section: string): FileDiff {
  const [head = '', ...hunks] = section.split(/\n@@ /);
  const field = (name: string) => new RegExp(`\\n${name} ([^\\n]*)`).exec(head)?.[1];
  const names = head.split('\n', 1)[0] ?? '';
  // Without a rename the first line has the same name twice.
  const same = unquoted(names.slice((names.length + 1) / 2)).slice('b/'.length);
  const [from, to] = [field('rename from'), field('rename to')];
  return {
    path: to ? unquoted(to) : same,
    oldPath: from ? unquoted(from) : same,
    change: field('new file mode') ? 'added' : field('deleted file mode') ? 'deleted' : 'modified',
    newMode: field('new(?: file)? mode'),
    binary: !!field('Binary files'),
    hunks: hunks.map((hunk) => {
      const [range = '', ...rows] = hunk.split('\n');
      let number = Number(/\+(\d+)/.exec(range)?.[1]);
      return rows.flatMap((row): DiffLine[] => {
        const sign = row[0];
        if (sign !== '+' && sign !== '-' && sign !== ' ') return [];
        const text = row
          .slice(1, MAX_LINE)
          .replace(/^\uFEFF/, '')
          .trimEnd();
        return [{ sign, text, number: sign === '-' ? number : number++ }];
      });
    }),
  };
}

/** Reads a unified diff as git writes it. */
export const parseDiff = (diff: string): FileDiff[] =>
  `\n${diff}`.split('\ndiff --git ').slice(1).map(parseFile);

export const linesOf = (file: FileDiff, sign: DiffLine['sign']): DiffLine[] =>
  file.hunks.flat().filter((line) => line.sign === sign);

/** The items that have no counterpart among `others`. Each of those stands for only one. */
export function unmatched<Item>(items: Item[], others: Item[], keyOf: (item: Item) => string): Item[] {
  const left = new Map<string, number>();
  for (const key of others.map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1);
  return items.filter((item) => {
    const count = left.get(keyOf(item)) ?? 0;
    left.set(keyOf(item), count - 1);
    return count <= 0;
  });
}

/** Whether a diff ends in the note that it was cut. No line of a file can, for want of a sign. */
export const isCut = (diff: string): boolean => /\n\[The diff is cut here[^\n]*\n?$/.test(diff.slice(-200));

export const CUT_FLAG = 'The change is too large to be examined whole. Look at its later files yourself.';

/** Flags are stored and read, so there are never very many, and each is one line. */
export function capped(flags: string[]): string[] {
  const all = [...new Set(flags)].map((flag) => flag.replace(/\p{Cc}/gu, ' '));
  return all.length > MAX_FLAGS ? [...all.slice(0, MAX_FLAGS), `… and ${all.length - MAX_FLAGS} more.`] : all;
}
