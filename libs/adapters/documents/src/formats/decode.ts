import { isUtf8 } from 'node:buffer';
import { Refusal } from '../refusal.js';
import type { Source } from './source.js';

const SAMPLE = 64 * 1024;

async function encodingOf({ bytes, warn }: Source, declared?: string): Promise<string> {
  const start = bytes.subarray(0, SAMPLE);
  const mark = start.toString('hex', 0, 4);
  if (mark === 'fffe0000' || mark === '0000feff') return 'utf-32';
  const zeros = start.filter((byte) => byte === 0).length;
  if (/^(fffe|feff)/.test(mark) || (zeros * 200 > start.length && bytes.length % 2 === 0)) return 'utf-16';
  // Bytes that are valid UTF-8 are not so by chance, whatever is declared. ISO-2022 is written in ASCII.
  if (isUtf8(bytes) && !declared?.startsWith('ISO-2022')) return 'utf-8';
  if (declared) return declared;
  const { detect } = await import('chardet');
  const from = Math.max(0, bytes.findIndex((byte) => byte > 127) - 1024);
  const guess = detect(bytes.subarray(from, from + SAMPLE)) ?? 'ISO-8859-1';
  // As in a browser, Latin-1 means its Windows superset.
  const encoding = guess === 'ISO-8859-1' ? 'windows-1252' : guess;
  warn(`The file is not UTF-8, and was read as ${encoding}. If letters look wrong, save it as UTF-8.`);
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
