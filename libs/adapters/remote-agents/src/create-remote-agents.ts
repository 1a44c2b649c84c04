import { RemoteError, type RemoteAgents } from '#core';
import { remoteModelsIn, remoteSettings } from '#domain';

export function createRemoteAgents(env: NodeJS.ProcessEnv): RemoteAgents {
  return {
    models: remoteModelsIn(env),
    async connect(model, signal) {
      const settings = remoteSettings(model, env);
      if (typeof settings === 'string') throw new RemoteError('refused', settings);
      return (await import('./a2a-agent.js')).connectAgent(settings, signal);
    },
  };
}
