import { existsSync } from 'node:fs';
import path from 'node:path';
import { unescape } from 'node:querystring';
import { Masker } from '#domain';

const SECRET_NAME = /(^|_)(KEY|APIKEY|TOKEN|SECRET|PASSWORD|PASSWD|PASS|PAT|CREDS|CREDENTIALS)$/i;

function secretsIn(name: string, value: string): string[] {
  // A key in base64 can start with a slash too.
  if (SECRET_NAME.test(name)) return path.isAbsolute(value) && existsSync(value) ? [] : [value];
  if (/^OTEL_.*_HEADERS$/.test(name))
    return value.split(',').map((pair) => unescape(pair.replace(/^[^=]*=/, '')).replace(/^\w+ /, ''));
  // NATS takes a token in the place of a user.
  const inUrl = name === 'NATS_URL' ? /:\/\/(?:[^/:@]*:)?([^/@]+)@/g : /:\/\/[^/:@]*:([^/@]+)@/g;
  return [...value.matchAll(inUrl)].flatMap(([, password = '']) => [password, unescape(password)]);
}

/** Knows every secret that this process was given in its environment. */
export function maskerFor(env: NodeJS.ProcessEnv): Masker {
  const shapes = env.MUSTERLOG_MASK_SHAPES?.trim() !== 'off';
  const masker = new Masker({ salt: env.MUSTERLOG_SECRET?.trim() ?? '', shapes });
  masker.add(...Object.entries(env).flatMap(([name, value = '']) => secretsIn(name, value)));
  return masker;
}
