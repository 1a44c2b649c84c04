import { commandsFrom, competing, type RootFiles, type Toolchain } from './toolchains.js';

const LOCKFILES = {
  npm: ['npm-shrinkwrap.json', 'package-lock.json'],
  pnpm: ['pnpm-lock.yaml'],
  yarn: ['yarn.lock'],
  bun: ['bun.lock', 'bun.lockb'],
};

type Fields = Partial<Record<string, unknown>>;

const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value ? value : {});

function manifestIn(text: string): Fields | undefined {
  try {
    return fieldsOf(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function lockedInstall(manager: string, root: RootFiles, declared: string): string {
  if (manager === 'npm') return 'npm ci';
  const isModernYarn = manager === 'yarn' && (root.has('.yarnrc.yml') || /^yarn@(?![01]\.)/.test(declared));
  return `${manager} install ${isModernYarn ? '--immutable' : '--frozen-lockfile'}`;
}

export function node(root: RootFiles): Toolchain {
  if (!root.has('package.json')) return { commands: [] };
  const manifest = manifestIn(root.text('package.json'));
  if (!manifest)
    return { commands: [], notes: ['package.json is not valid JSON, so nothing is taken from it.'] };

  const declared = typeof manifest.packageManager === 'string' ? manifest.packageManager : '';
  const named = Object.keys(LOCKFILES).find((manager) => declared.startsWith(`${manager}@`));
  const locks = Object.entries(LOCKFILES).flatMap(([manager, names]) => {
    const file = names.find((name) => root.has(name));
    return file ? [{ manager, file }] : [];
  });
  const manager = named ?? (locks.length === 1 ? locks[0]?.manager : undefined) ?? 'npm';

  const scripts = fieldsOf(manifest.scripts);
  const first = (...names: string[]) =>
    names
      .filter((name) => typeof scripts[name] === 'string' && !scripts[name].includes('no test specified'))
      .map((name) =>
        name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`,
      )[0];
  const commands = commandsFrom('package.json', {
    test: first('test', 'test:ci', 'test:unit'),
    lint: first('lint', 'check', 'typecheck'),
    build: first('build', 'compile'),
    format: first('format', 'fmt', 'prettier'),
  });

  const files = locks.map(({ file }) => file);
  if (!named && locks.length > 1) return { commands, notes: [competing(files)] };
  if (locks.some((lock) => lock.manager === manager))
    return { commands, setup: lockedInstall(manager, root, declared) };
  if (locks.length > 0) return { commands, notes: [competing([...files, `package.json's ${manager}`])] };
  const needs = ['dependencies', 'devDependencies', 'workspaces'].flatMap((it) =>
    Object.keys(fieldsOf(manifest[it])),
  );
  if (needs.length === 0) return { commands };
  const notes = ['package.json has no lockfile, so the versions that are installed may vary.'];
  return { commands, setup: `${manager} install`, notes };
}
