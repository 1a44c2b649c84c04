import { cp, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { ROOT } from '#programs';
import { temporaryHome } from '#testing';
import { startApiServer } from './api-server.js';
import { documentsIn, kustomize, SERVICES } from './manifests.js';

const [text, whole] = [{ type: 'string' }, { type: 'integer' }];
const object = (properties: object, required: string[] = []) => ({ type: 'object', properties, required });

/** Stands in for KEDA's own definition. It knows only the fields that the manifests use, and refuses any other. */
const SCALED_OBJECTS = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'scaledobjects.keda.sh' },
  spec: {
    ...{ group: 'keda.sh', scope: 'Namespaced', names: { kind: 'ScaledObject', plural: 'scaledobjects' } },
    versions: [
      {
        ...{ name: 'v1alpha1', served: true, storage: true },
        schema: {
          openAPIV3Schema: object({
            spec: object(
              {
                ...{
                  scaleTargetRef: object({ name: text }, ['name']),
                  minReplicaCount: whole,
                  maxReplicaCount: whole,
                },
                triggers: {
                  type: 'array',
                  items: object({ type: text, metadata: { type: 'object', additionalProperties: text } }, [
                    'type',
                    'metadata',
                  ]),
                },
              },
              ['scaleTargetRef', 'triggers'],
            ),
          }),
        },
      },
    ],
  },
};

let api: Awaited<ReturnType<typeof startApiServer>>;
const list = (items: object[]) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
const apply = (manifests: string, ...more: string[]) =>
  api.kubectl(['apply', '--validate=strict', '--warnings-as-errors', '--filename=-', ...more], manifests);

/** Admission judges pods, and not what makes them. */
const podsIn = (all, namespace: string) =>
  all
    .filter(({ spec }) => spec?.template)
    .map(({ metadata: { name }, spec: { template, volumeClaimTemplates = [] } }) => ({
      ...{ apiVersion: 'v1', kind: 'Pod', metadata: { ...template.metadata, name, namespace } },
      spec: {
        ...template.spec,
        volumes: [
          ...(template.spec.volumes ?? []),
          ...volumeClaimTemplates.map(({ metadata }) => ({ name: metadata.name, emptyDir: {} })),
        ],
      },
    }));

const matches = ({ matchLabels = {}, matchExpressions = [] }, labels) =>
  Object.entries(matchLabels).every(([key, value]) => labels[key] === value) &&
  matchExpressions.every(({ key, values }) => values.includes(labels[key]));

/** A copy of an overlay with a change that the docs offer. */
async function changed(overlay: string, change: (text: string) => string) {
  const { home, remove } = await temporaryHome();
  await cp(path.join(ROOT, 'k8s'), home, { recursive: true });
  const file = path.join(home, 'overlays', overlay, 'kustomization.yaml');
  await writeFile(file, change(await readFile(file, 'utf8')));
  return documentsIn(await kustomize(path.dirname(file)).finally(remove));
}

beforeAll(async () => {
  api = await startApiServer();
  const [namespace] = documentsIn(await kustomize('base'));
  await apply(
    list([SCALED_OBJECTS, { ...namespace, metadata: { ...namespace.metadata, name: 'restricted' } }]),
  );
  await api.kubectl(['wait', '--for=condition=established', 'crd/scaledobjects.keda.sh']);
}, 600_000);
afterAll(() => api.stop());

it('refuses a misspelt field, so that the checks below can fail', async () => {
  const broken = (await kustomize('base'))
    .replaceAll('namespace: musterlog', 'namespace: restricted')
    .replace('readinessProbe', 'readyProbe');
  await expect(apply(broken, '--dry-run=server')).rejects.toThrow(/unknown field .*readyProbe/);
});

describe.each(['self-hosted', 'managed'])('the %s overlay', (overlay) => {
  let all;
  const ofKind = (kind: string) => all.filter((one) => one.kind === kind);
  beforeAll(async () => {
    all = documentsIn(await kustomize(`overlays/${overlay}`));
    await apply(list(ofKind('Namespace')));
  });

  it('passes a dry run on the server, with its secrets and its pods', async () => {
    const secrets = documentsIn(
      await readFile(path.join(ROOT, 'k8s/overlays', overlay, 'secrets.example.yaml'), 'utf8'),
    );
    const items = [...all, ...secrets, ...podsIn(all, 'musterlog')];
    expect((await apply(list(items), '--dry-run=server')).match(/\(server dry run\)/g)).toHaveLength(
      items.length,
    );
    expect(ofKind('Secret')).toEqual([]);
    const wanted = JSON.stringify(all).matchAll(/"secretKeyRef":\{"key":"(\w+)","name":"([\w-]+)"/g);
    const offered = secrets.flatMap(({ metadata, stringData }) =>
      Object.keys(stringData).map((key) => `${metadata.name}/${key}`),
    );
    expect(offered).toEqual(expect.arrayContaining([...wanted].map(([, key, name]) => `${name}/${key}`)));
  });

  it('meets the restricted standard, but for what the sandbox needs', async () => {
    const plain = await changed(overlay, (file) => file.replace(/^.*components\/sandbox\n/m, ''));
    await apply(list(podsIn(plain, 'restricted')), '--dry-run=server');
    const refusal = await apply(list(podsIn(all, 'restricted')), '--dry-run=server').catch(
      ({ stderr }) => stderr,
    );
    expect([...refusal.matchAll(/pods "(\w+)" is forbidden/g)].map(([, name]) => name)).toEqual([
      'leader',
      'verifier',
      'worker',
    ]);
  });

  it.each(['keda', 'hpa'])('scales workers and verifiers with %s', async (scaler) => {
    const scaled = await changed(overlay, (file) =>
      file.replace(/components\/(keda|hpa)/, `components/${scaler}`),
    );
    const scalers = scaled.filter(({ spec }) => spec?.scaleTargetRef);
    await apply(list(scalers), '--dry-run=server');
    // A fixed number would undo the autoscaler's at each apply.
    const unfixed = scaled.filter(({ kind, spec }) => kind === 'Deployment' && spec.replicas === undefined);
    expect(scalers.map(({ spec }) => spec.scaleTargetRef.name)).toEqual(['verifier', 'worker']);
    expect(unfixed.map(({ metadata }) => metadata.name)).toEqual(['verifier', 'worker']);
  });

  it('bounds every container, and gives each service a disruption budget', () => {
    const pods = podsIn(all, 'musterlog');
    for (const { resources } of pods.flatMap(({ spec }) => [
      ...spec.containers,
      ...(spec.initContainers ?? []),
    ]))
      expect(resources).toMatchObject({
        requests: { cpu: expect.anything() },
        limits: { memory: expect.anything() },
      });
    const guarded = pods.filter(({ metadata }) =>
      ofKind('PodDisruptionBudget').some(({ spec }) => matches(spec.selector, metadata.labels)),
    );
    expect(guarded.map(({ metadata }) => metadata.name)).toEqual(expect.arrayContaining(SERVICES));
  });

  it('lets each service reach the servers that it uses, and no other', () => {
    const labels = Object.fromEntries(
      podsIn(all, 'musterlog').map(({ metadata }) => [metadata.name, metadata.labels]),
    );
    const allows = (pod: string, way: string, peer: string, port: number) =>
      ofKind('NetworkPolicy')
        .filter(({ spec }) => matches(spec.podSelector, labels[pod]))
        .flatMap(({ spec }) => spec[way] ?? [])
        .filter(({ ports }) => !ports || ports.some((one) => one.port === port))
        .some(
          ({ to, from }) =>
            (to ?? from)?.some(
              ({ podSelector }) => podSelector && peer in labels && matches(podSelector, labels[peer]),
            ) ?? true,
        );
    const reaching = (server: string, port: number) =>
      SERVICES.filter(
        (name) =>
          allows(name, 'egress', server, port) &&
          (!(server in labels) || allows(server, 'ingress', name, port)),
      );
    expect([
      reaching('nats', 4222),
      reaching('mongodb', 27017),
      reaching('temporal', 7233),
      reaching('postgresql', 5432),
    ]).toEqual([SERVICES, ['gateway', 'memory'], ['leader'], []]);
  });

  it('sends every path of the public address to the gateway, unbuffered', async () => {
    const moved = await changed(overlay, (file) =>
      file.replace('https://musterlog.example.com', 'https://agents.example.org/'),
    );
    const { metadata, spec } = moved.find(({ kind }) => kind === 'Ingress');
    const backend = { service: { name: 'gateway', port: { name: 'http' } } };
    expect(spec.rules).toEqual([
      { host: 'agents.example.org', http: { paths: [{ path: '/', pathType: 'Prefix', backend }] } },
    ]);
    expect(spec.tls[0].hosts).toEqual(['agents.example.org']);
    expect(metadata.annotations['nginx.ingress.kubernetes.io/proxy-buffering']).toBe('off');
  });
});
