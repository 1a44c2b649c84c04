import { MusterlogClient } from '#client';
import { LaunchError, launchStack } from '#launcher';
import { startScriptedModel, type Script } from '#scripted-model';
import { EvalError } from '../eval-error.js';

/** Of Musterlog's settings, those that say what agents can use. The others lead to the user's own stack. */
const FOR_AGENTS =
  /^MUSTERLOG_(MODEL.*|COMPATIBLE_.*|PRICES|PROVIDER_CONCURRENCY|EMBEDDING_MODEL|MCP_CONFIG|SEARXNG_URL|FETCH_ALLOW|PDF_FONTS|CACHE|LEASE_SECONDS|LOG_LEVEL)$/;
const PERSONAL = /^(MUSTERLOG|NATS|MONGODB|TEMPORAL|TELEGRAM|SLACK|OTEL)_/;

export function ownSettings(env: NodeJS.ProcessEnv, home: string): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(([name]) => FOR_AGENTS.test(name) || !PERSONAL.test(name));
  return { ...Object.fromEntries(kept), MUSTERLOG_HOME: home, MUSTERLOG_PORT: '0' };
}

/** The stack ends with this process, however that ends, so nothing is spent unattended. `script` plays `demo/`. */
export async function withOwnStack<Result>(
  { env, script, report }: { env: NodeJS.ProcessEnv; script: Script; report: (line: string) => void },
  work: (client: MusterlogClient) => Promise<Result>,
): Promise<Result> {
  const player = await startScriptedModel({ script, record: false });
  try {
    const { MUSTERLOG_COMPATIBLE_BASE_URL: url, MUSTERLOG_COMPATIBLE_API_KEY: key } =
      player.env('compatible');
    const settings = { ...env, MUSTERLOG_DEMO_BASE_URL: url, MUSTERLOG_DEMO_API_KEY: key };
    const stack = await launchStack({ env: settings, report }).catch((error: unknown) => {
      if (!(error instanceof LaunchError && error.code === 'already-running')) throw error;
      throw new EvalError(
        `The stack in ${env.MUSTERLOG_HOME ?? ''} is in use by another command, or is still stopping. Try again when it has ended.`,
      );
    });
    try {
      return await work(new MusterlogClient({ url: stack.url, token: stack.token, channel: 'cli' }));
    } finally {
      await stack.stop();
    }
  } finally {
    await player.close();
  }
}
