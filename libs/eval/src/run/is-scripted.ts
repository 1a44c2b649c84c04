import { listProviders } from '#models';
import { SCRIPTED_HEADER } from '#scripted-model';

/** The scripted server answers to any model's name, listens on this address alone, and marks all its responses. */
export async function isScripted(model: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const [provider] = model.split('/');
  if (provider === 'demo') return true;
  const address = listProviders(env, { providers: {} }).find(({ name }) => name === provider)?.baseUrl;
  const url = URL.parse(address ?? '');
  if (!url || !['127.0.0.1', 'localhost'].includes(url.hostname)) return false;
  return fetch(url, { method: 'HEAD', redirect: 'manual', signal: AbortSignal.timeout(10_000) }).then(
    ({ headers }) => headers.has(SCRIPTED_HEADER),
    () => false,
  );
}
