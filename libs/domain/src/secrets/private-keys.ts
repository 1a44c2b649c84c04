const BEGIN = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY/.source;
const BLOCK = new RegExp(`(?<=${BEGIN})(?:(?!-----BEGIN|-----END)[^]){0,16000}(-----END)?`, 'g');
const KEY_LINE = /(?<!\\)[A-Za-z0-9+/]{40,}={0,2}/g;
const HEADER = /(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]*/g;
const HASH = /^[\da-f]+$/;

/** Between two lines of a key there may be a line number, a file's name or quotes, but no words. */
const onlyJoins = (gap: string): boolean =>
  gap.length <= 300 && !/[a-z] +[a-z]/i.test(gap.replace(/^ BLOCK/, '').replace(HEADER, ''));

/**
 * Replaces a key's lines one by one, so that each has the same mask with or without a line number before it. A key
 * that is cut short ends where its lines do.
 */
export function replaceKeyLines(text: string, hide: (line: string) => string): string {
  if (!text.includes('PRIVATE KEY')) return text;
  return text.replace(BLOCK, (block, closed?: string) => {
    let end = 0;
    return block.replace(KEY_LINE, (line, at: number) => {
      if (HASH.test(line) || !(closed ?? onlyJoins(block.slice(end, at)))) return line;
      end = at + line.length;
      return hide(line);
    });
  });
}
