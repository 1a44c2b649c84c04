import path from 'node:path';
import { capture, which } from '../machine.js';

/** Homebrew installs only into its own prefix, so the cache gets links. @type {import('../install.js').Route} */
export function homebrew({ brew }, env) {
  const command = which('brew', env);
  if (!brew || !command) return undefined;
  return {
    source: 'Homebrew',
    async install() {
      const options = { env: { ...env, HOMEBREW_NO_ANALYTICS: '1', HOMEBREW_NO_INSTALL_CLEANUP: '1' } };
      await capture(command, ['install', brew], options);
      const prefix = await capture(command, ['--prefix', brew], options);
      return { bin: path.join(prefix.trim(), 'bin') };
    },
  };
}
