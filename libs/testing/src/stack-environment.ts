import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { cacheFolder } from '#programs';

/** Settings by which a test could spend the developer's money or reach the developer's own data. */
const PERSONAL =
  /^(MUSTERLOG|ANTHROPIC|OPENAI|OPENROUTER|DEEPSEEK|MINIMAX|GEMINI|OLLAMA|TELEGRAM|SLACK|OTEL|FEISHU|NATS|MONGODB|TEMPORAL)_|_API_KEY$/;

/** A new home, and this process's environment with nothing personal left in it but the cache. */
export async function temporaryHome() {
  const home = await realpath(await mkdtemp(path.join(tmpdir(), 'musterlog-test-')));
  const env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !PERSONAL.test(name))),
    MUSTERLOG_CACHE: cacheFolder(process.env),
    MUSTERLOG_HOME: home,
    MUSTERLOG_PORT: '0',
  };
  delete env.NODE_OPTIONS; // Jest's own flags.
  return { home, env, remove: () => rm(home, { recursive: true, force: true, maxRetries: 3 }) };
}
