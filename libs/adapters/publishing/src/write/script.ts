export const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
export const WIDE = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hangul}\u3000-\u30FF\uFF01-\uFF60]/u;

/** A paragraph runs the way of its first letter. */
export const runsRightToLeft = (text: string): boolean => RIGHT_TO_LEFT.test(/\p{L}/u.exec(text)?.[0] ?? '');

/** Chinese, Japanese and Korean share characters but not their shapes, so the font depends on the language. */
export function eastAsianLanguage(language: string | undefined, text: string): string {
  if (language && /^(zh|ja|ko)\b/.test(language)) return language === 'zh' ? 'zh-CN' : language;
  if (/[\p{sc=Hira}\p{sc=Kana}]/u.test(text)) return 'ja-JP';
  return /\p{sc=Hangul}/u.test(text) ? 'ko-KR' : 'zh-CN';
}

/** A generous guess in ems, for formats whose fonts are the reader's. */
export function widthInEms(text: string): number {
  let width = 0;
  for (const character of text) {
    width += WIDE.test(character)
      ? 1
      : /[ .,:;'iljtf]/.test(character)
        ? 0.34
        : /[\p{Lu}mw%]/u.test(character)
          ? 0.76
          : 0.62;
  }
  return width;
}

/** The text in the pieces between which a line may break. Joined, they are the text again. */
export const breakable = (text: string): string[] =>
  text.split(new RegExp(`(?<=\\s)(?=\\S)|(?<=\\n)|(?<=${WIDE.source})(?=\\p{L})`, 'u'));

export function linesTaken(text: string, ems: number): number {
  let lines = 1;
  let used = 0;
  for (const piece of breakable(text)) {
    const width = widthInEms(piece.trimEnd());
    if (used > 0 && used + width > ems) [lines, used] = [lines + 1, 0];
    lines += Math.max(0, Math.ceil(width / ems) - 1) + Number(piece.endsWith('\n'));
    used = piece.endsWith('\n') ? 0 : used + (widthInEms(piece) % (ems + 1));
  }
  return lines;
}
