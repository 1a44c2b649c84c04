import { expect, test } from '@jest/globals';
import { maskerFor } from './configured-secrets.js';

test.each([
  [{ DB: 'postgres://app:s3cret-word@db' }, 'It is s3cret-word.', 'It is #.'],
  [{ DB: 'postgres://app:s3cret#word?@db' }, 'It is s3cret#word?.', 'It is #.'],
  [{ DB: 'postgres://app:s3cret%20word@db' }, 'It is s3cret word.', 'It is #.'],
  [{ NATS_URL: 'nats://t0ken-one@a,nats://me:passw0rd@b' }, 't0ken-one, passw0rd', '#, #'],
  [{ DB: 'mongodb://administrator:administrator@db' }, 'Ask the administrator.', 'Ask the administrator.'],
  [
    { DB: 'mongodb://administrator:administrator@db' },
    'x://administrator:administrator@db',
    'x://administrator:#@db',
  ],
  [{ DB_USER: 'postgres16', DB_PASSWORD: 'postgres16' }, 'Install postgres16.', 'Install postgres16.'],
  [
    { NATS_CREDS: '/missing.creds', NATS_KEY: './client-1.key' },
    '/missing.creds ./client-1.key',
    '/missing.creds ./client-1.key',
  ],
  [{ NATS_CREDS: 'SUAPASTED0SEED', OTHER_KEY: '/9base64+key' }, 'SUAPASTED0SEED /9base64+key', '# #'],
  [{ FORM: 'http://host:8080?contact=me@host' }, 'See 8080?contact=me.', 'See 8080?contact=me.'],
])('with %j, %j is shown as %j', (env, text, shown) => {
  expect(
    maskerFor(env)
      .mask(text)
      .replace(/\[secret:\w+\]/g, '#'),
  ).toBe(shown);
});
