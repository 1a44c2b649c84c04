import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import getPort from 'get-port';
import { providePrograms } from '#programs';
import { eventually } from '../rig/rig.js';

const PROMETHEUS = {
  name: 'prometheus',
  minimum: '2.30',

  apt: { packages: ['prometheus'] },
  brew: 'prometheus',
};

/** A real Prometheus, which scrapes these local ports every second. */
export async function startPrometheus(folder: string, ports: number[]) {
  const env = await providePrograms([PROMETHEUS], process.env);
  const address = `127.0.0.1:${await getPort({ host: '127.0.0.1' })}`;
  const job = {
    job_name: 'musterlog',
    static_configs: [{ targets: ports.map((port) => `127.0.0.1:${port}`) }],
  };
  await mkdir(folder);
  await writeFile(
    path.join(folder, 'prometheus.yml'),
    JSON.stringify({ global: { scrape_interval: '1s' }, scrape_configs: [job] }),
  );
  const running = execa(
    'prometheus',
    [`--web.listen-address=${address}`, '--config.file=prometheus.yml', '--storage.tsdb.path=data'],
    {
      cwd: folder,
      env,
      reject: false,
    },
  );
  let failure: string | undefined;
  void running.then(({ stderr }) => (failure = stderr));
  await eventually(
    'Prometheus is ready',
    async () => failure !== undefined || (await fetch(`http://${address}/-/ready`)).ok,
  );
  if (failure !== undefined) throw new Error(`Prometheus did not start:\n${failure}`);
  return {
    async query(query: string): Promise<{ labels: Record<string, string>; value: number }[]> {
      const answer = await (
        await fetch(`http://${address}/api/v1/query?${new URLSearchParams({ query })}`)
      ).json();
      if (answer.status !== 'success') throw new Error(`${query}: ${answer.error}`);
      return answer.data.result.map(({ metric, value }) => ({ labels: metric, value: Number(value[1]) }));
    },
    async stop() {
      running.kill();
      await running;
    },
  };
}
