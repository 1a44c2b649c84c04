import { existsSync } from 'node:fs';
import path from 'node:path';
import { unescape } from 'node:querystring';
import { Masker } from '#domain';

const SECRET_NAME = /(^|_)(KEY|APIKEY|TOKEN|SECRET|PASSWORD|PASSWD|PASS|PAT|CREDS|CREDENTIALS)$/i;
/** These name a file, which an error must be able to name when it is missing. */
const FILE_NAME = /^NATS_(KEY|CREDS)$/;
const USER_NAME = /(^|_)USER(_?NAME)?$/i;
/** A URL's user and password. A port with a query or a fragment after it is neither. */
const LOGIN = /:\/\/([^/:@?#]*):(?!\d{1,5}[?#])([^/@]+)@/g;

function secretsIn(name: string, value: string): string[] {
  if (FILE_NAME.test(name) && /^\.{0,2}\//.test(value)) return [];
  // A key in base64 can start with a slash too.
  if (SECRET_NAME.test(name)) return path.isAbsolute(value) && existsSync(value) ? [] : [value];
  if (/^OTEL_.*_HEADERS$/.test(name))
    return value.split(',').map((pair) => unescape(pair.replace(/^[^=]*=/, '')).replace(/^\w+ /, ''));
  // NATS takes a token in the place of a user.
  const tokens = name === 'NATS_URL' ? [...value.matchAll(/:\/\/([^/:@]+)@/g)].map(([, token]) => token) : [];
  const passwords = [...value.matchAll(LOGIN)].map(([, , password]) => password);
  return [...tokens, ...passwords].flatMap((secret = '') => [secret, unescape(secret)]);
}

function usersIn(name: string, value: string): string[] {
  return USER_NAME.test(name)
    ? [value]
    : [...value.matchAll(LOGIN)].flatMap(([, user = '']) => [user, unescape(user)]);
}

/** Knows every secret that this process was given in its environment. */
export function maskerFor(env: NodeJS.ProcessEnv): Masker {
  const shapes = env.MUSTERLOG_MASK_SHAPES?.trim() !== 'off';
  const masker = new Masker({ salt: env.MUSTERLOG_SECRET?.trim() ?? '', shapes });
  const all = (find: typeof secretsIn): string[] =>
    Object.entries(env).flatMap(([name, value = '']) => find(name, value));
  // A password that is also a user's name is an ordinary word, and masking that would only give it away.
  const users = new Set(all(usersIn));
  masker.add(...all(secretsIn).filter((secret) => !users.has(secret)));
  return masker;
}
