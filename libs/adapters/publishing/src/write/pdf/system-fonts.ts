import { spawnSync } from 'node:child_process';

export interface SystemFont {
  file: string;
  /** Its place in a collection of fonts. */
  index: number;
  covers: (codePoint: number) => boolean;
}

const FIELDS = '%{file}\t%{index}\t%{fontformat}\t%{color}\t%{charset}\n';
const found = new Map<string, SystemFont[]>();

function parseLine(line: string): SystemFont[] {
  const [file = '', index, format = '', colour, charset = ''] = line.split('\t');
  // A PDF can embed neither bitmaps nor colour fonts.
  if (!/^(TrueType|CFF)$/.test(format) || colour === 'True') return [];
  const ranges = charset.split(' ').map((range) => range.split('-').map((end) => parseInt(end, 16)));
  const covers = (codePoint: number): boolean =>
    ranges.some(([from = 0, to = from]) => from <= codePoint && codePoint <= to);
  return [{ file, index: Number(index) & 0xffff, covers }];
}

/** The fonts that fontconfig has, best first for a pattern. None where it is not installed. */
export function systemFonts(pattern: string): SystemFont[] {
  let fonts = found.get(pattern);
  if (!fonts) {
    const { status, stdout } = spawnSync('fc-match', ['--sort', '--format', FIELDS, pattern], {
      encoding: 'utf8',
      maxBuffer: 64 * 1024 * 1024,
    });
    found.set(pattern, (fonts = status === 0 ? stdout.split('\n').flatMap(parseLine) : []));
  }
  return fonts;
}
