import { AUTHORIZATION } from './in-context.js';

const MAX_EXCERPT = 160;

const KNOWN: [RegExp, string][] = [
  [/-----BEGIN [A-Z ]*PRIVATE KEY/, 'a private key'],
  [/\b(AKIA|ASIA)[A-Z0-9]{16}\b/, 'an AWS key'],
  [/\b(gh[pousr]_[A-Za-z0-9]{30}|github_pat_\w{30}|glpat-[\w-]{20})/, 'a token of a code host'],
  [/\b(npm_[A-Za-z0-9]{30}|pypi-[\w-]{40})/, 'a token of a package registry'],
  [/\b(sk-(?=[\w-]*\d)[\w-]{24}|[sr]k_live_\w{16}|AIza[\w-]{35}|xox[abprs]-[\w-]{10})/, 'an API key'],
  [/\beyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10}/, 'a signed token'],
  [/:\/\/[^\s:/@?#]*:(?![$<{%]|(password|pass|secret|\*+)@|\d{1,5}[?#])[^\s/@]{3,}@/i, 'a password in a URL'],
  [AUTHORIZATION, 'an Authorization value'],
];
const ASSIGNED =
  /(?:secret|passw(?:or)?d|token|api[_-]?key|(?:access|private|secret)[_-]?key)["']?\s*(?::=|=>|[:=])\s*(?:["'`]([^\s"'`]{8,})["'`]|([\w+/=-]{12,})$)/i;
const STAND_IN = /example|placeholder|change-?me|dummy|fake|your[_-]|xxx|^test|[$<{]/i;

/** In a sentence, a secret needs no quotes and no end of line. */
const STATED =
  /(?:secret|passw(?:or)?d|passphrase|token|api[ _-]?key)(?: \w+){0,3}? ?(?:[:=]|\bis\b) ?["'`]?([^\s"'`(]{7,200})/i;

const isReal = (value = ''): boolean => /\d/.test(value) && /[a-z]/i.test(value) && !STAND_IN.test(value);

/** What kind of secret a text in prose seems to hold. */
export function secretInProse(text: string): string | undefined {
  const stated = (line: string): string | undefined =>
    isReal(STATED.exec(line)?.[1]) ? 'a password or token' : undefined;
  return text
    .split('\n')
    .map((line) => secretIn(line) ?? stated(line))
    .find(Boolean);
}

/** What kind of secret a line of code seems to hold. */
export function secretIn(line: string): string | undefined {
  const known = KNOWN.find(([pattern]) => pattern.test(line));
  if (known) return known[1];
  const [, quoted, bare] = ASSIGNED.exec(line) ?? [];
  return isReal(quoted ?? bare) ? 'a password or token' : undefined;
}

/** A line as a flag may quote it: short, and not at all where it holds a secret. */
export function excerpt(line: string): string {
  if (secretIn(line)) return '(a line that seems to hold a secret)';
  const text = line.trim();
  return text.length > MAX_EXCERPT ? `${text.slice(0, MAX_EXCERPT).toWellFormed()}…` : text;
}
