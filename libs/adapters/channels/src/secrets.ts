import { createHash, timingSafeEqual } from 'node:crypto';

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export const isSecret = (offered: unknown, secret: string): boolean =>
  typeof offered === 'string' && timingSafeEqual(digest(offered), digest(secret));

/** Errors from a network library may quote the request. */
export const withoutSecrets = (text: string, ...secrets: string[]): string =>
  secrets.reduce((rest, secret) => rest.replaceAll(secret, '[secret]'), text);
