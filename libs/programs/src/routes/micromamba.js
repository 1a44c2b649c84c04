import path from 'node:path';
import { cacheFolder, capture, which } from '../machine.js';

/** @type {import('../install.js').Route} */
export function micromamba({ conda }, env) {
  const command = which('micromamba', env);
  if (!conda || !command) return undefined;
  return {
    source: 'conda-forge',
    async install({ folder }) {
      const channel = ['--override-channels', '--channel', 'conda-forge'];
      const root = ['--root-prefix', path.join(cacheFolder(env), 'micromamba')];
      await capture(command, ['create', '--yes', '--quiet', ...root, '--prefix', folder, ...channel, conda], {
        env: { ...env, MAMBA_REGISTER_ENVS: 'false' },
      });
      return { bin: path.join(folder, 'bin') };
    },
  };
}
