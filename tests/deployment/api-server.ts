import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { temporaryHome } from '#testing';
import { freePort } from '#launcher';
import { eventually } from '../e2e/rig/rig.js';
import { runTool, toolEnvironment } from './manifests.js';

/** A real kube-apiserver on a real etcd, with no nodes and no controllers. */
export async function startApiServer() {
  const { home, remove } = await temporaryHome();
  const file = (name: string) => path.join(home, name);
  const [store, peer] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const port = await freePort();
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  await writeFile(file('accounts.key'), privateKey.export({ type: 'pkcs1', format: 'pem' }));
  await writeFile(file('tokens.csv'), `${token},admin,admin,system:masters\n`);
  const cluster = { server: `https://127.0.0.1:${port}`, 'certificate-authority': file('apiserver.crt') };
  await writeFile(
    file('kubeconfig'),
    JSON.stringify({
      ...{ apiVersion: 'v1', kind: 'Config', 'current-context': 'test' },
      clusters: [{ name: 'test', cluster }],
      users: [{ name: 'test', user: { token } }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    }),
  );

  const env = await toolEnvironment('etcd', 'kube-apiserver');
  const options = { env, extendEnv: false, reject: false, stdio: 'ignore', killSignal: 'SIGKILL' } as const;
  const children = [
    execa(
      'etcd',
      [
        ...[
          `--data-dir=${file('etcd')}`,
          `--listen-client-urls=${store}`,
          `--advertise-client-urls=${store}`,
        ],
        ...[
          `--listen-peer-urls=${peer}`,
          `--initial-advertise-peer-urls=${peer}`,
          `--initial-cluster=default=${peer}`,
        ],
      ],
      options,
    ),
    execa(
      'kube-apiserver',
      [
        ...[
          `--etcd-servers=${store}`,
          `--cert-dir=${home}`,
          '--bind-address=127.0.0.1',
          `--secure-port=${port}`,
        ],
        ...[
          '--advertise-address=127.0.0.1',
          '--endpoint-reconciler-type=none',
          '--service-cluster-ip-range=10.0.0.0/24',
        ],
        ...[
          `--token-auth-file=${file('tokens.csv')}`,
          '--authorization-mode=RBAC',
          '--service-account-issuer=test',
        ],
        ...['key-file', 'signing-key-file'].map(
          (name) => `--service-account-${name}=${file('accounts.key')}`,
        ),
        // No controller is there to make the default account.
        '--disable-admission-plugins=ServiceAccount',
      ],
      options,
    ),
  ];
  const kubectl = (args: string[], input?: string) =>
    runTool(
      'kubectl',
      [`--kubeconfig=${file('kubeconfig')}`, `--cache-dir=${file('cache')}`, ...args],
      input,
    );
  async function stop() {
    await Promise.all(children.map((child) => (child.kill(), child)));
    await remove();
  }
  await eventually('a ready API server', () => kubectl(['get', '--raw=/readyz'])).catch(async (error) => {
    await stop();
    throw error;
  });
  return { kubectl, stop };
}
