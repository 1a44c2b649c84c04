import { createHmac } from 'node:crypto';
import { AUTHORIZATION, URL_PASSWORD } from './in-context.js';
import { replaceKeyLines } from './private-keys.js';

/** Each matches the secret alone. None takes a quote or a backslash, so JSON stays JSON. */
const SHAPES = [
  /(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}|glpat-[\w-]{20,})/,
  /(?:npm_[A-Za-z0-9]{30,}|pypi-Ag[\w-]{40,}|hf_[A-Za-z0-9]{34,})/,
  /sk-(?=[\w-]{0,200}[A-Za-z0-9]{20})(?=[\w-]{0,200}\d)[\w-]{24,}/,
  /(?:[sr]k_live_\w{16,}|AIza[\w-]{35}|(?:xox[abprs]|xapp)-\d[\w-]{10,}|whsec_[A-Za-z0-9+/=]{24,})/,
  /mlk_[\da-f]{64}/,
];
const JWT = /eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}/;
const WORD_START = /(?:(?<![\w-])|(?<=\\[nrt]|\[[\d;]{0,8}m))/;
const IN_CONTEXT = [
  // A Telegram bot's token, which follows "bot" in a URL.
  /(?<!\d)\d{8,12}:AA[\w-]{33}/,
  URL_PASSWORD,
  AUTHORIZATION,
];
const SHAPED = new RegExp(
  [
    `${WORD_START.source}(?:${[...SHAPES, JWT].map(({ source }) => source).join('|')})`,
    ...IN_CONTEXT.map(({ source }) => source),
  ].join('|'),
  'g',
);
/** Whatever `SHAPED` finds, this finds too. It looks behind nothing, so it passes over clean text far sooner. */
const SUSPECT = new RegExp(
  [...SHAPES, /\.eyJ|:AA|:\/\/|Bearer |Basic /].map(({ source }) => source).join('|'),
);
const STAND_IN = /example|placeholder|xxxxxx/i;

export const MASK = /\[secret:[\da-f]{8}\]/g;

/** The shortest secret is a password in a URL. */
const SHORTEST = 3;

/** Whether `later` is `text`, but for secrets that have been masked since. */
export function isMaskedCopy(later: string, text: string): boolean {
  const [first = '', ...pieces] = later.split(MASK);
  const last = pieces.pop();
  if (last === undefined) return later === text;
  let at = first.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, at + SHORTEST);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at + SHORTEST <= text.length - last.length;
}

/** Hiding a value such as `password` or `lm-studio` would spoil ordinary text, and show what it is. */
const isDistinct = (value: string): boolean => value.length >= (/\d/.test(value) ? 8 : 12);

/** Puts `[secret:FINGERPRINT]` in the place of each secret. Masking twice is the same as masking once. */
export class Masker {
  /** Longest first, as one may hold another. */
  private values: string[] = [];

  /** @param salt Shared by the stack, so that a fingerprint is the same everywhere and no use to a guesser. */
  constructor(private readonly options: { salt: string; shapes: boolean }) {}

  add(...secrets: (string | undefined)[]): void {
    const forms = secrets
      .map((secret = '') => secret.trim().toWellFormed())
      .filter(isDistinct)
      .flatMap((value) => [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)]);
    this.values = [...new Set([...this.values, ...forms])].sort((a, b) => b.length - a.length);
  }

  /** `found` is filled with what each mask stands for. */
  mask(text: string, found?: Map<string, string>): string {
    const hide = (secret: string): string => {
      const mask = `[secret:${createHmac('sha256', this.options.salt).update(secret).digest('hex').slice(0, 8)}]`;
      found?.set(mask, secret);
      return mask;
    };
    const known = this.values.reduce((rest, value) => rest.replaceAll(value, hide), text);
    if (!this.options.shapes) return known;
    const keyless = replaceKeyLines(known, hide);
    if (!SUSPECT.test(keyless)) return keyless;
    return keyless.replace(SHAPED, (secret) =>
      STAND_IN.test(secret) || secret.includes('[secret:') ? secret : hide(secret),
    );
  }
}
