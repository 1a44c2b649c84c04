import { createHash } from 'node:crypto';
import { lutimesSync } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { onDisk, toStored, type StoredPath } from '../snapshots/stored-path.js';

/** For each file, a text that changes when the file does. */
export type Versions = ReadonlyMap<StoredPath, string>;

const isManifest = picomatch(
  [
    ...['*.lock', '*.lockb', '*.lockfile', '*-lock.{json,yaml}', '*.lock.json', '*.patch'],
    ...['package.json', 'npm-shrinkwrap.json', 'pnpm-workspace.yaml', '.npmrc', '.yarnrc*', 'deno.json*'],
    ...['pyproject.toml', 'setup.{py,cfg}', '*{requirements,constraints}*.{txt,in}', 'Pipfile', 'uv.toml'],
    ...['environment.y{a,}ml', 'Cargo.toml', 'rust-toolchain*', 'go.{mod,sum,work}', 'Gemfile', '*.gemspec'],
    ...['pom.xml', '*.gradle', '*.gradle.kts', 'gradle*.properties', '*.versions.toml', 'build.sbt'],
    ...['composer.json', 'mix.exs', 'pubspec.yaml', 'Package.{swift,resolved}', '*.{cs,fs}proj'],
    ...['Makefile', 'CMakeLists.txt', '.tool-versions', '.nvmrc', '.{node,python,ruby}-version'],
  ],
  { dot: true, basename: true },
);

function digest(versions: Versions, files: Iterable<StoredPath>): string {
  const listed = [...files].sort().map((file) => [file, versions.get(file)]);
  return createHash('sha256').update(JSON.stringify(listed)).digest('hex');
}

/** Covers what is known to matter before the setup runs: manifests, lockfiles and files that it names. */
export function declaredInputs(command: string, versions: Versions): string {
  const words = new Set(
    toStored(command)
      .split(/[\s;&|<>()'"=]+/)
      .map((word) => path.normalize(word)),
  );
  return digest(
    versions,
    versions.keys().filter((file) => isManifest(file) || words.has(file)),
  );
}

/**
 * Covers the other files that the setup turned out to read, such as sources that it compiled, and the
 * names of those beside and below them, which it might have read had they been there.
 */
export function observedInputs(read: readonly StoredPath[], versions: Versions): string {
  const sources = read.filter((file) => !isManifest(file));
  const folders = [...new Set(sources.map((file) => file.slice(0, file.lastIndexOf('/') + 1)))];
  const neighbours = versions.keys().filter((file) => folders.some((folder) => file.startsWith(folder)));
  return digest(versions, sources) + digest(new Map(), neighbours);
}

/** Reads show as access times. Where the file system keeps none, only the declared inputs count. */
export function clearAccessTimes(root: string, files: Iterable<StoredPath>): void {
  const now = new Date();
  for (const file of files) lutimesSync(onDisk(root, file), 0, now);
}
