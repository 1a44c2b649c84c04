import { PublishingError } from '#core';
import { oneLine, parseSettings } from './settings-block.js';

const NAMES = ['title', 'subtitle', 'author', 'date', 'language', 'header', 'footer', 'contents'] as const;

export type FrontMatter = Partial<Record<(typeof NAMES)[number], string>>;

const CONTENTS_TITLES: Partial<Record<string, string>> = {
  ar: 'المحتويات',
  de: 'Inhalt',
  el: 'Περιεχόμενα',
  es: 'Índice',
  fr: 'Sommaire',
  he: 'תוכן העניינים',
  it: 'Indice',
  ja: '目次',
  ko: '목차',
  nl: 'Inhoud',
  pl: 'Spis treści',
  pt: 'Índice',
  ru: 'Содержание',
  uk: 'Зміст',
  zh: '目录',
};

function languageTag(given: string, where: string): string {
  if (/^[a-z]{2,3}([-_][a-z\d]{2,8})*$/i.test(given))
    return given.replaceAll('_', '-').replace(/^\w+/, (code) => code.toLowerCase());
  throw new PublishingError(
    `In ${where}, the language must be a tag such as en, de or zh-TW, not "${given}".`,
  );
}

export function parseFrontMatter(
  source: string,
  where: string,
  warn: (message: string) => void,
): FrontMatter {
  const { lang, toc, authors, ...rest } = parseSettings(source, `The front matter of ${where}`);
  const given: Record<string, unknown> = { language: lang, contents: toc, author: authors, ...rest };
  const matter: FrontMatter = {};
  for (const [key, value] of Object.entries(given)) {
    if (value === undefined || value === '') continue;
    const name = NAMES.find((known) => known === key);
    const parts: unknown[] = [value].flat();
    if (name && parts.every((part) => typeof part === 'string')) matter[name] = oneLine(parts.join(', '));
    else warn(`In ${where}, "${key}" was ignored. Front matter takes text for ${NAMES.join(', ')}.`);
  }
  if (matter.language) matter.language = languageTag(matter.language, where);
  return matter;
}

/** The title over the table of contents, or undefined where none is wanted. */
export function contentsTitle({ contents = 'false', language = 'en' }: FrontMatter): string | undefined {
  if (/^(false|no|off)$/i.test(contents)) return undefined;
  return /^(true|yes|on)$/i.test(contents)
    ? (CONTENTS_TITLES[language.split('-')[0] ?? ''] ?? 'Contents')
    : contents;
}
