import { existsSync, globSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { workRoot } from '../disk/process-folder.js';
import type { Settings } from '../disk/run-program.js';
import { passedPaths, searchPath, userHome } from './command-environment.js';

/** /etc is shown piece by piece, because it also holds keys and passwords. */
const SYSTEM = [
  '/{usr,bin,sbin,lib,lib32,lib64,libx32,nix/store}',
  '/etc/{alternatives,ld.so.*,ld-musl-*,localtime,timezone,os-release,debian_version,mime.types,magic}',
  '/etc/{protocols,services,terminfo,fonts,java*,python*,perl,php,R,mono,texmf,libreoffice,ImageMagick*}',
  '/etc/{ca-certificates,crypto-policies,ssl/{certs,cert.pem,openssl.cnf},maven/{m2.conf,logging}}',
  '/etc/pki/{ca-trust,java,tls/{certs,cert.pem,openssl.cnf}}',
];
/** Places under /usr where people keep applications and their settings. */
const NOT_SYSTEM = ['/usr/src', '/usr/local/etc', '/usr/local/var'];

/** What a toolchain keeps beside its `bin`. Not the whole prefix: ~/.cargo holds credentials too. */
const BESIDE_BIN = [
  '{bin,lib,lib64,libexec,include,share,ssl/{cacert.pem,cert.pem,openssl.cnf},*-conda-*,pyvenv.cfg}',
  '{jmods,release,boot,conf/{security,logging,logging.properties,net.properties}}',
  '{Cellar,opt}',
];
/** The same for a version manager such as pyenv, rbenv or asdf, and for Go's own folder. */
const BESIDE_SHIMS = ['{bin,lib,libexec,versions,version,installs,plugins,*env.d}'];
const IN_GO_ROOT = ['{pkg,src,go.env,VERSION}'];

const contains = (folder: string, at: string) => at === folder || at.startsWith(path.join(folder, '/'));

/** As it is spelled and as it really is, since programs use both. Nothing if it does not exist. */
const spellings = (at: string) => (existsSync(at) ? [path.resolve(at), realpathSync(at)] : []);

const outermost = (paths: string[]) =>
  [...new Set(paths)].filter((at, _, all) => !all.some((other) => other !== at && contains(other, at)));

/** Every step from a link to its file. */
function linkTargets(link: string): string[] {
  const targets: string[] = [];
  for (let at = link; existsSync(at) && lstatSync(at).isSymbolicLink(); targets.push(at)) {
    at = path.resolve(realpathSync(path.dirname(at)), readlinkSync(at));
  }
  return targets;
}

function linksIn(folder: string): string[] {
  try {
    const links = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isSymbolicLink());
    return links.map(({ name }) => path.join(folder, name));
  } catch {
    return []; // PATH may name a file, or a folder that is barred to this user.
  }
}

/** The folders that the programs in `folder` need. A prefix in `shared` is no toolchain's own. */
function companions(folder: string, shared: string[]): string[] {
  const prefix = path.dirname(folder);
  if (shared.includes(prefix)) return [];
  const parts = { bin: BESIDE_BIN, sbin: BESIDE_BIN, shims: BESIDE_SHIMS }[path.basename(folder)] ?? [];
  const go = existsSync(path.join(prefix, 'pkg/tool')) ? IN_GO_ROOT : [];
  return globSync([...parts, ...go], { cwd: prefix }).map((part) => path.join(prefix, part));
}

/** What a command may read, in the order of mounting: the system, holes in it, and then toolchains. */
export function visiblePaths(env: Settings) {
  const home = userHome(env);
  const personal = [home, env.MUSTERLOG_HOME, workRoot(env), env.TMPDIR ?? tmpdir()].flatMap((at) =>
    at ? spellings(at) : [],
  );
  const shared = ['/', ...personal, ...spellings(path.join(home, '.local'))];
  const system = globSync(SYSTEM).filter((at) => existsSync(at));
  const inSystem = (at: string) => system.some((folder) => contains(folder, at));
  const hidden = outermost(
    [...personal, ...NOT_SYSTEM]
      .flatMap((at) => spellings(at).slice(1))
      .filter((at) => inSystem(at) && !system.includes(at)),
  );
  const isShown = (at: string) => inSystem(at) && !hidden.some((folder) => contains(folder, at));

  const folders = searchPath(env).flatMap(spellings);
  // Links in the system's own folders stay in the system, but for those that people put in /usr/local.
  const programs = [...new Set(folders)]
    .filter((folder) => !isShown(folder) || contains('/usr/local', folder))
    .flatMap(linksIn)
    .flatMap(linkTargets);
  const programFolders = new Set([...folders, ...programs.map((program) => path.dirname(program))]);
  const wanted = [
    ...folders,
    ...programs.map((program) => /^.*?\/node_modules(?=\/)/.exec(program)?.[0] ?? program),
    ...[...programFolders].filter((at) => !isShown(at)).flatMap((folder) => companions(folder, shared)),
    ...Object.values(passedPaths(env)),
    // Shown whole, because some fetched programs are started by a script, which no link leads on from.
    ...(env.MUSTERLOG_CACHE ? [path.join(env.MUSTERLOG_CACHE, 'programs')] : []),
  ];
  const toolchains = [...new Set(wanted)]
    .map(spellings)
    .filter((both) => !both.some((at) => shared.some((folder) => contains(at, folder))))
    .flat()
    .filter((at) => !isShown(at));
  return { system, hidden, toolchains: outermost(toolchains) };
}
