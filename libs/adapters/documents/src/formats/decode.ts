import { isUtf8 } from 'node:buffer';
import { Refusal } from '../refusal.js';
import type { Source } from './source.js';

const SAMPLE = 64 * 1024;

/** What spreadsheets and editors save in, where it is not Unicode. */
const CODE_PAGES = [
  ...[1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257].map((page) => `windows-${page}`),
  ...['cp874', 'cp932', 'cp949', 'gb18030', 'big5', 'euc-jp', 'koi8-r', 'macroman'],
];
/** A few accents fit several Latin code pages. This one is the likeliest, so it wins a close contest. */
const WESTERN = 'Windows-1252';

async function codePageOf(bytes: Buffer): Promise<string> {
  const { detectAll } = await import('jschardet');
  const from =
    bytes.lastIndexOf(
      '\n',
      bytes.findIndex((byte) => byte > 127),
    ) + 1;
  const guesses = detectAll(bytes.subarray(from, from + SAMPLE), {
    detectEncodings: CODE_PAGES,
    minimumThreshold: 0,
  });
  const western = guesses.find(({ encoding }) => encoding === WESTERN)?.confidence ?? 0;
  const [best] = guesses;
  return best?.encoding && best.confidence > western * 1.5 ? best.encoding : WESTERN;
}

/** Without its mark, UTF-16 shows in the zero bytes of its spaces and line ends, or of all its letters. */
function isUtf16(bytes: Buffer): boolean {
  const start = bytes.subarray(0, SAMPLE);
  if (/^(fffe|feff)/.test(start.toString('hex', 0, 2))) return true;
  const share = start.filter((byte) => byte < 9).length / start.length;
  return bytes.length % 2 === 0 && start.includes(0) && share > (isUtf8(bytes) ? 0.1 : 0.005);
}

/** Such as a log that was cut inside a character. */
function isMostlyUtf8(bytes: Buffer): boolean {
  const text = bytes.toString('utf8', 0, 16 * SAMPLE);
  return (text.match(/[\x80-\ufffc]/g)?.length ?? 0) > 2 * (text.match(/\ufffd/g)?.length ?? 0);
}

async function encodingOf({ bytes, warn }: Source, declared?: string): Promise<string> {
  if (/^(fffe0000|0000feff)/.test(bytes.toString('hex', 0, 4))) return 'utf-32';
  if (isUtf16(bytes)) return 'utf-16';
  // Bytes that are valid UTF-8 are not so by chance, whatever is declared. ISO-2022 is written in ASCII.
  if (isUtf8(bytes) && !declared?.startsWith('ISO-2022')) return 'utf-8';
  if (declared) return declared;
  const encoding = isMostlyUtf8(bytes) ? 'utf-8' : await codePageOf(bytes);
  warn(`The file is not valid UTF-8, and was read as ${encoding}. If letters look wrong, save it as UTF-8.`);
  return encoding;
}

/** The file's text, with `\n` for every line ending. */
export async function decode(source: Source, declared?: string): Promise<string> {
  const encoding = await encodingOf(source, declared);
  const iconv = encoding === 'utf-8' ? undefined : (await import('iconv-lite')).default;
  const text = iconv?.encodingExists(encoding)
    ? iconv.decode(source.bytes, encoding)
    : new TextDecoder(encoding).decode(source.bytes);
  // eslint-disable-next-line no-control-regex
  const controls = /[\0-\x08\x0e-\x1a\x1c-\x1e\p{Co}\p{Cs}\p{Cn}]/gu;
  const start = text.slice(0, SAMPLE);
  if ((start.match(controls)?.length ?? 0) > 2 + start.length / 50) {
    throw new Refusal(
      'unsupported',
      'The file holds binary data, not text. Save it as UTF-8 text or as PDF.',
    );
  }
  // eslint-disable-next-line no-control-regex
  return text.replace(/\r\r\n|\r\n?/g, '\n').replace(/[\0\x1a\ufeff]/g, '');
}
