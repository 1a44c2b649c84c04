export type CommandKind = 'test' | 'lint' | 'build' | 'format';

export interface ProjectCommand {
  kind: CommandKind;
  /** To be run in the root. A format command may rewrite files. */
  command: string;
  /** The file that shows it. */
  source: string;
}

/** The files in a repository's root. */
export interface RootFiles {
  has(name: string): boolean;
  /** Empty where there is no such file. Lines end in LF. */
  text(name: string): string;
}

/** What one language's files say. */
export interface Toolchain {
  setup?: string;
  commands: ProjectCommand[];
  notes?: string[];
}

export function commandsFrom(
  source: string,
  found: Partial<Record<CommandKind, string | false>>,
): ProjectCommand[] {
  return (['test', 'lint', 'build', 'format'] as const).flatMap((kind) => {
    const command = found[kind];
    return command ? [{ kind, command, source }] : [];
  });
}

export const competing = (lockfiles: string[]): string =>
  `No setup is inferred, because ${lockfiles.join(' and ')} belong to different package managers. ` +
  'Give the setup command, or remove what is stale.';

export const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];

export function make(root: RootFiles): Toolchain {
  const source = MAKEFILES.find((name) => root.has(name)) ?? '';
  const rules = root.text(source).matchAll(/^(\w[\w .-]{0,200}):(?!:?=)/gm);
  const targets = new Set([...rules].flatMap(([, names = '']) => names.split(' ')));
  const first = (...names: string[]) => names.filter((it) => targets.has(it)).map((it) => `make ${it}`)[0];
  const [test, build] = [first('test', 'tests', 'check'), first('build', 'all')];
  return {
    commands: commandsFrom(source, { test, lint: first('lint'), build, format: first('format', 'fmt') }),
  };
}

export function cargo(root: RootFiles): Toolchain {
  if (!root.has('Cargo.toml')) return { commands: [] };
  const all = /^\[workspace[\].]/m.test(root.text('Cargo.toml')) ? ' --workspace' : '';
  return {
    setup: root.has('Cargo.lock') ? 'cargo fetch --locked' : 'cargo fetch',
    commands: commandsFrom('Cargo.toml', {
      test: `cargo test --offline${all}`,
      lint: `cargo clippy --offline${all}`,
      build: `cargo build --offline${all}`,
      format: 'cargo fmt --all',
    }),
  };
}

export function go(root: RootFiles): Toolchain {
  if (!root.has('go.mod')) return { commands: [] };
  const found = {
    test: 'go test ./...',
    lint: 'go vet ./...',
    build: 'go build ./...',
    format: 'gofmt -w .',
  };
  return { setup: 'go mod download', commands: commandsFrom('go.mod', found) };
}

export function ruby(root: RootFiles): Toolchain {
  if (!root.has('Gemfile')) return { commands: [] };
  const gems = root.text('Gemfile') + root.text('Gemfile.lock');
  const rake = root.has('Rakefile') && 'bundle exec rake test';
  return {
    // The system's own gem folder is read-only in the sandbox.
    setup: 'bundle config set --global path "$HOME/.gems" && bundle install',
    commands: commandsFrom('Gemfile', {
      test: root.has('.rspec') || /\brspec\b/.test(gems) ? 'bundle exec rspec' : rake,
      lint: root.has('.rubocop.yml') && 'bundle exec rubocop',
    }),
  };
}

export function php(root: RootFiles): Toolchain {
  if (!root.has('composer.lock')) return { commands: [] };
  const test = (root.has('phpunit.xml') || root.has('phpunit.xml.dist')) && 'vendor/bin/phpunit';
  return { setup: 'composer install --no-interaction', commands: commandsFrom('composer.lock', { test }) };
}

export function java(root: RootFiles): Toolchain {
  const source = ['pom.xml', 'build.gradle.kts', 'build.gradle'].find((name) => root.has(name));
  if (!source) return { commands: [] };
  const maven = `${root.has('mvnw') ? './mvnw' : 'mvn'} -B`;
  const gradle = root.has('gradlew') ? './gradlew' : 'gradle';
  const found =
    source === 'pom.xml'
      ? { test: `${maven} test`, build: `${maven} -DskipTests package` }
      : { test: `${gradle} test`, build: `${gradle} assemble` };
  const note = `No setup is inferred from ${source}: its tool ignores HTTP_PROXY, so the setup must name the proxy.`;
  return { commands: commandsFrom(source, found), notes: [note] };
}
