import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import path from 'node:path';
import { afterAll, beforeAll } from '@jest/globals';
import getPort from 'get-port';
import { MusterlogClient, type ApiKeyInput } from '#client';
import { ROOT } from '#programs';
import { apiAt } from '../gateway/api.js';
import { startRig, type Rig } from '../rig/rig.js';

/** One real stack, beside whose gateway a test may start others with settings of their own. */
export function useHouse() {
  const kills: (() => unknown)[] = [];
  const holder = (token: string, url = house.rig.stack.url) => ({
    token,
    client: new MusterlogClient({ url, token }),
    ...apiAt(url, token),
  });
  const house = {
    rig: undefined as unknown as Rig,
    holder,
    admin: (url?: string) => holder(house.rig.stack.token, url),

    async key(role: ApiKeyInput['role'], more: Partial<ApiKeyInput> = {}) {
      const name = `${role}-${randomUUID().slice(0, 8)}`;
      const { secret } = await house.rig.client.keys.create({ name, role, ...more });
      return { name, ...holder(secret) };
    },

    /** A stored team with agents of its own. */
    async team(id: string, lead: object = {}) {
      const members = Object.entries({ lead: 'leader', worker: 'worker', verifier: 'verifier' }).map(
        ([name, role]) => ({ id: `${id}-${name}`, role, ...(name === 'lead' && lead) }),
      );
      const query = `mutation ($yaml: String!) { importTeam(idempotencyKey: "${id}", yaml: $yaml) { refusal { message } } }`;
      const { importTeam } = await house
        .admin()
        .ask(query, { yaml: JSON.stringify({ id, name: id, members }) });
      if (importTeam.refusal) throw new Error(importTeam.refusal.message);
    },

    /** Gives its address. */
    async gateway(env: Record<string, string> = {}) {
      const { stack } = house.rig;
      const port = await getPort({ host: '127.0.0.1' });
      const child = fork(path.join(ROOT, 'dist/apps/gateway/src/main.js'), {
        env: { ...stack.env, MUSTERLOG_TOKEN: stack.token, MUSTERLOG_PORT: String(port), ...env },
        execArgv: [],
        silent: true,
      });
      let log = '';
      for (const stream of [child.stdout!, child.stderr!]) stream.on('data', (text) => (log += text));
      kills.push(() => child.kill('SIGKILL'));
      if (!(await Promise.race([once(child, 'message'), once(child, 'close').then(() => false)])))
        throw new Error(log);
      return `http://127.0.0.1:${port}`;
    },
  };
  beforeAll(async () => void (house.rig = await startRig()));
  afterAll(async () => {
    for (const kill of kills) kill();
    await house.rig?.stop();
  });
  return house;
}

export type House = ReturnType<typeof useHouse>;
export type Holder = ReturnType<House['holder']>;
