import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { nkeys } from '@nats-io/transport-node';
import { runTool } from './manifests.js';

/** An authority, with one certificate for servers of these names and one for a client. All are PEM text. */
export async function makeCertificates(folder: string, names: string[]) {
  const file = (name: string) => path.join(folder, name);
  async function issue(name: string, ...more: string[]) {
    await runTool('openssl', [
      ...['req', '-x509', '-newkey', 'rsa:2048', '-noenc', '-days', '1', '-subj', `/CN=${name}`],
      ...['-keyout', file(`${name}.key`), '-out', file(`${name}.pem`), ...more],
    ]);
    return {
      cert: await readFile(file(`${name}.pem`), 'utf8'),
      key: await readFile(file(`${name}.key`), 'utf8'),
    };
  }
  const signed = ['-CA', file('ca.pem'), '-CAkey', file('ca.key'), '-addext', 'basicConstraints=CA:FALSE'];
  const alternatives = `subjectAltName=${names.map((name) => `DNS:${name}`).join()}`;
  return {
    ca: (await issue('ca')).cert,
    server: await issue('server', ...signed, '-addext', alternatives),
    client: await issue('client', ...signed),
  };
}

type KeyPair = ReturnType<typeof nkeys.createUser>;

function jwt(subject: KeyPair, issuer: KeyPair, nats: object): string {
  const part = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');
  const claims = {
    iat: Math.floor(Date.now() / 1000),
    iss: issuer.getPublicKey(),
    sub: subject.getPublicKey(),
  };
  const signed = `${part({ typ: 'JWT', alg: 'ed25519-nkey' })}.${part({ ...claims, nats: { ...nats, version: 2 } })}`;
  return `${signed}.${Buffer.from(issuer.sign(Buffer.from(signed))).toString('base64url')}`;
}

/** What a provider of NATS sets up: the server's trust in an operator's account, and that account's user's creds file. */
export function makeNatsAccount() {
  const [operator, system, account, user] = [
    nkeys.createOperator(),
    nkeys.createAccount(),
    nkeys.createAccount(),
    nkeys.createUser(),
  ];
  const unlimited = { subs: -1, data: -1, payload: -1 };
  const limits = { ...unlimited, conn: -1, imports: -1, exports: -1, wildcards: true };
  const storage = { disk_storage: -1, mem_storage: -1, streams: -1, consumer: -1 };
  const block = (name: string, text: string) => `-----BEGIN ${name}-----\n${text}\n------END ${name}------\n`;
  return {
    settings: {
      operator: jwt(operator, operator, { type: 'operator' }),
      system_account: system.getPublicKey(),
      resolver: 'MEMORY',
      resolver_preload: {
        [system.getPublicKey()]: jwt(system, operator, { type: 'account', limits }),
        [account.getPublicKey()]: jwt(account, operator, {
          type: 'account',
          limits: { ...limits, ...storage },
        }),
      },
    },
    creds: [
      block('NATS USER JWT', jwt(user, account, { type: 'user', ...unlimited })),
      block('USER NKEY SEED', Buffer.from(user.getSeed()).toString()),
    ].join('\n'),
  };
}
