import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import type { Settings } from '../disk/run-program.js';

/** Settings that say where public certificates are. */
const CERTIFICATES = [
  ...['SSL_CERT_FILE', 'SSL_CERT_DIR', 'NODE_EXTRA_CA_CERTS', 'CURL_CA_BUNDLE', 'REQUESTS_CA_BUNDLE'],
  ...['PIP_CERT', 'GIT_SSL_CAINFO', 'CARGO_HTTP_CAINFO'],
];

export const userHome = (env: Settings) => env.HOME ?? homedir();

/** Without the `node_modules/.bin` that npm adds: those are Musterlog's own tools, not the project's. */
export function searchPath(env: Settings): string[] {
  const folders = (env.PATH ?? '').split(':').filter((folder) => path.isAbsolute(folder));
  const own = folders
    .map((folder) => path.resolve(folder))
    .filter((at) => !at.endsWith('/node_modules/.bin'));
  return [...new Set([...own, '/usr/bin', '/bin'])];
}

/** The only settings that are passed on. Each names a file or a folder that holds no secret. */
export function passedPaths(env: Settings): Record<string, string> {
  const candidates: [string, string | undefined][] = [
    ...[...CERTIFICATES, 'JAVA_HOME', 'GOROOT'].map((name): [string, string | undefined] => [
      name,
      env[name],
    ]),
    ['RUSTUP_HOME', env.RUSTUP_HOME ?? path.join(userHome(env), '.rustup')],
  ];
  return Object.fromEntries(
    candidates.flatMap(([name, at]) => (at && path.isAbsolute(at) && existsSync(at) ? [[name, at]] : [])),
  );
}

export function commandEnvironment(env: Settings, folders: { home: string; temp: string }): Settings {
  return {
    ...passedPaths(env),
    PATH: searchPath(env).join(':'),
    HOME: folders.home,
    TMPDIR: folders.temp,
    LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
    TERM: 'dumb',
    NO_COLOR: '1',
    CI: 'true',
    npm_config_update_notifier: 'false',
  };
}
