import { readFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { parseAllDocuments } from 'yaml';
import { MANIFEST_TOOLS, providePrograms, ROOT } from '#programs';
import type { Container } from './containers.js';

export const SERVICES = ['gateway', 'leader', 'worker', 'verifier', 'memory'];

export const documentsIn = (text: string) => parseAllDocuments(text).map((document) => document.toJS());

export async function toolEnvironment(...names: string[]) {
  const { PATH } = await providePrograms(
    MANIFEST_TOOLS.filter(({ name }) => names.includes(name)),
    process.env,
  );
  return { PATH };
}

export async function runTool(name: string, args: string[], input = '') {
  return (await execa(name, args, { env: await toolEnvironment(name), extendEnv: false, cwd: ROOT, input }))
    .stdout;
}

export const kustomize = (folder: string) =>
  runTool('kustomize', ['build', path.resolve(ROOT, 'k8s', folder)]);

/** What the Dockerfile's last stage gives every container. */
export function image() {
  const stage = readFileSync(path.join(ROOT, 'Dockerfile'), 'utf8')
    .split(/^FROM /m)
    .at(-1)!;
  return {
    env: Object.fromEntries(
      [...stage.matchAll(/^ENV (\w+)=(.*)$/gm)].map(([, name, value]) => [name, value]),
    ),
    uid: Number(/^USER (\d+)/m.exec(stage)![1]),
    workdir: /^WORKDIR (.*)$/m.exec(stage)![1]!,
    /** Where the files that it copies lie in a built checkout, and in the image. */
    files: [...stage.matchAll(/^COPY .* (\S+)$/gm)].map(([, file]) => file!),
  };
}

export interface Pod extends Container {
  /** How many the manifests ask for, at the least. */
  replicas: number;
  /** By probe: `:PORT/PATH`. */
  probes: Record<string, string>;
  setUp?: string[];
}

/**
 * An overlay's pods, as a kubelet would start them. The secrets are those of the overlay's example, with its blanks
 * filled from `values`. `everywhere` is added to the secret of every service, as a model's key would be.
 */
export async function podsOf(overlay: string, values: Record<string, string>, everywhere: object) {
  const example = readFileSync(path.join(ROOT, 'k8s/overlays', overlay, 'secrets.example.yaml'), 'utf8');
  const secrets = documentsIn(example).map(({ kind, metadata, stringData }) => ({
    kind,
    metadata,
    data: {
      ...Object.fromEntries(Object.keys(stringData).map((key) => [key, values[key] ?? ''])),
      ...(metadata.name === 'musterlog' && everywhere),
    },
  }));
  const all = [...documentsIn(await kustomize(`overlays/${overlay}`)), ...secrets];
  const dataOf = (kind: string, name: string) =>
    all.find((one) => one.kind === kind && one.metadata.name === name).data;

  return function pod(name: string, copy = 0): Pod {
    const { spec } = all.find(
      ({ kind, metadata }) => /Deployment|StatefulSet/.test(kind) && metadata.name === name,
    );
    const {
      containers: [container],
      initContainers,
      volumes,
      securityContext,
    } = spec.template.spec;
    const env = SERVICES.includes(name) ? image().env : {};
    for (const { configMapRef, secretRef } of container.envFrom ?? [])
      Object.assign(
        env,
        configMapRef ? dataOf('ConfigMap', configMapRef.name) : dataOf('Secret', secretRef.name),
      );
    for (const { name: variable, value, valueFrom } of container.env ?? []) {
      const { secretKeyRef, fieldRef } = valueFrom ?? {};
      if (secretKeyRef) env[variable] = dataOf('Secret', secretKeyRef.name)[secretKeyRef.key];
      else if (fieldRef?.fieldPath === 'metadata.name') env[variable] = `${name}-${copy}`;
      else env[variable] = value.replace(/\$\((\w+)\)/g, (all: string, other: string) => env[other] ?? all);
    }
    const mounts = container.volumeMounts.map(({ name: volume, mountPath }) => {
      const { configMap, secret } = volumes.find((one) => one.name === volume) ?? {};
      return {
        mountPath,
        data:
          (configMap && dataOf('ConfigMap', configMap.name)) ??
          (secret && dataOf('Secret', secret.secretName)),
      };
    });
    const probes = ['startup', 'readiness', 'liveness'].flatMap((probe) => {
      const request = container[`${probe}Probe`]?.httpGet;
      const port = request && container.ports.find((one) => one.name === request.port).containerPort;
      return request ? [[probe, `:${port}${request.path}`]] : [];
    });
    const scaler = all.find((one) => one.spec?.scaleTargetRef?.name === name)?.spec;
    return {
      name: `${name}-${copy}`,
      command: [...(container.command ?? []), ...(container.args ?? [])],
      setUp: initContainers?.[0].command,
      env,
      uid: securityContext.runAsUser,
      writable: mounts.filter(({ data }) => !data).map(({ mountPath }) => mountPath),
      files: Object.fromEntries(
        mounts.flatMap(({ mountPath, data = {} }) =>
          Object.entries(data).map(([file, text]) => [`${mountPath}/${file}`, text]),
        ),
      ),
      maskedProc: container.securityContext.procMount !== 'Unmasked',
      replicas: spec.replicas ?? scaler.minReplicaCount ?? scaler.minReplicas,
      probes: Object.fromEntries(probes),
    };
  };
}
