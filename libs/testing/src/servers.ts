import { launchStack, SERVER_NAMES, type ServerAddresses, type ServerName } from '#launcher';
import { dockerAnswers, startContainers } from './servers-in-containers.js';
import { temporaryHome } from './stack-environment.js';

export interface TestServers {
  /** Holds the addresses of only the servers that were asked for. */
  env: Required<ServerAddresses>;
  stop(): Promise<void>;
}

/** Real, empty servers: in containers where a Docker engine answers, else the programs that a stack runs. */
export async function startServers(which: ServerName[] = SERVER_NAMES): Promise<TestServers> {
  if (await dockerAnswers()) return (await startContainers(which)) as TestServers;
  const { env, remove } = await temporaryHome();
  const stack = await launchStack({ env, only: { servers: which, services: [] } }).catch(async (error) => {
    await remove();
    throw error;
  });
  return {
    env: stack.servers as TestServers['env'],
    async stop() {
      await stack.stop();
      await remove();
    },
  };
}
