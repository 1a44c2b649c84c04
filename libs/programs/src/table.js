import { readOsRelease } from './machine.js';

/**
 * @typedef {object} Program
 * @property {string} name The command.
 * @property {string[]} [companions] Other commands that come with it and go on PATH too.
 * @property {string[]} [aliases] Other commands, or files, that will do in its place.
 * @property {string} minimum The oldest version that will do.
 * @property {string} [versionFlag] `--version` if absent. Spaces part several words.
 * @property {RegExp} [versionPattern] Captures the version. The first dotted number if absent.
 * @property {NodeJS.Platform} [only] The one system that needs it.
 * @property {string} [replacedBy] The setting that names a server to use in its place.
 * @property {boolean} [optional] Whether a stack can run without it.
 * @property {string} [conda] Its conda-forge package.
 * @property {AptSource} [apt]
 * @property {string} [brew] Its Homebrew formula.
 * @property {(machine: Machine) => Release} [release] Its maker's download.
 *
 * @typedef {object} AptSource
 * @property {string[]} packages With the libraries that a minimal system lacks.
 * @property {boolean} [withDependencies] Also unpacks whatever they depend on and the machine lacks.
 * @property {string} [bin] The folder that holds the command, if the one in usr/bin works only once installed.
 * @property {{ version: number, suite: string }} [debianSince] Older Debians take it from this release.
 * @property {Record<string, string>} [folders] Variables that tell it where its own files were unpacked. Colons part several.
 *
 * @typedef {object} Release
 * @property {string} url A gzipped tar archive.
 * @property {string} checksums A file in the format of `sha256sum` that lists the archive.
 *
 * @typedef {{ os: NodeJS.Platform, arch: NodeJS.Architecture }} Machine
 */

/** Where each program comes from. The routes are tried in the order of the fields. @type {Program[]} */
export const PROGRAMS = [
  {
    name: 'node',
    companions: ['npm', 'npx'],
    minimum: '24.0',
    conda: 'nodejs=24',
    brew: 'node@24',
    release({ os, arch }) {
      const [folder, name] = ['https://nodejs.org/dist/v24.16.0', `node-v24.16.0-${os}-${arch}`];
      return { url: `${folder}/${name}.tar.gz`, checksums: `${folder}/SHASUMS256.txt` };
    },
  },
  {
    name: 'nats-server',
    minimum: '2.10', // The first that can sync to disk before it acknowledges.
    replacedBy: 'NATS_URL',
    apt: { packages: ['nats-server'], debianSince: { version: 13, suite: 'trixie' } },
    brew: 'nats-server',
    release({ os, arch }) {
      const folder = 'https://github.com/nats-io/nats-server/releases/download/v2.11.17';
      const name = `nats-server-v2.11.17-${os}-${goArch(arch)}`;
      return { url: `${folder}/${name}.tar.gz`, checksums: `${folder}/SHA256SUMS` };
    },
  },
  {
    name: 'mongod',
    minimum: '8.0',
    replacedBy: 'MONGODB_URI',
    conda: 'mongodb=8',
    brew: 'mongodb/brew/mongodb-community@8.0',
    release({ os, arch }) {
      const [folder, build] =
        os === 'darwin'
          ? ['osx', `macos-${arch === 'x64' ? 'x86_64' : arch}`]
          : ['linux', `linux-${gnuArch(arch)}-${mongodbDistribution(arch)}`];
      const url = `https://fastdl.mongodb.org/${folder}/mongodb-${build}-8.0.34.tgz`;
      return { url, checksums: `${url}.sha256` };
    },
  },
  {
    name: 'temporal',
    minimum: '1.25',
    versionPattern: /Server (\d+(?:\.\d+)+)/, // Some builds give their own version as 0.0.0-DEV.
    replacedBy: 'TEMPORAL_ADDRESS',
    conda: 'temporalio-cli',
    brew: 'temporal',
    release({ os, arch }) {
      const folder = 'https://github.com/temporalio/cli/releases/download/v1.8.3';
      const url = `${folder}/temporal_cli_1.8.3_${os}_${goArch(arch)}.tar.gz`;
      return { url, checksums: `${folder}/checksums.txt` };
    },
  },
  {
    name: 'git',
    minimum: '2.38', // The first with `merge-tree --write-tree`.
    conda: 'git',
    apt: {
      packages: ['git'],
      folders: { GIT_EXEC_PATH: 'usr/lib/git-core', GIT_TEMPLATE_DIR: 'usr/share/git-core/templates' },
    },
    brew: 'git',
  },
  {
    name: 'rg',
    minimum: '13.0',
    conda: 'ripgrep',
    apt: { packages: ['ripgrep'] },
    brew: 'ripgrep',
    release({ os, arch }) {
      const system = os === 'darwin' ? 'apple-darwin' : `unknown-linux-${arch === 'x64' ? 'musl' : 'gnu'}`;
      const name = `ripgrep-14.1.1-${gnuArch(arch)}-${system}`;
      const url = `https://github.com/BurntSushi/ripgrep/releases/download/14.1.1/${name}.tar.gz`;
      return { url, checksums: `${url}.sha256` };
    },
  },
  {
    name: 'bwrap',
    minimum: '0.6',
    only: 'linux',
    optional: true,
    conda: 'bubblewrap',
    apt: { packages: ['bubblewrap'] },
    brew: 'bubblewrap',
  },
  {
    name: 'socat',
    minimum: '1.7',
    versionFlag: '-V',
    only: 'linux',
    optional: true,
    conda: 'socat',
    apt: {
      packages: ['socat', 'libwrap0'],
      folders: { LD_LIBRARY_PATH: `usr/lib/${gnuArch(process.arch)}-linux-gnu` },
    },
    brew: 'socat',
  },
];

/** What the browser tests drive. No stack needs it. @type {Program} */
export const BROWSER = {
  name: 'chromium',
  aliases: [
    'google-chrome',
    'chromium-browser',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ],
  minimum: '120.0',
  apt: {
    packages: ['chromium', 'fonts-liberation', 'fonts-noto-color-emoji'],
    withDependencies: true,
    bin: 'usr/lib/chromium',
    folders: {
      LD_LIBRARY_PATH: ['', '/pulseaudio', '/nss']
        .map((below) => `usr/lib/${gnuArch(process.arch)}-linux-gnu${below}`)
        .concat(`lib/${gnuArch(process.arch)}-linux-gnu`)
        .join(':'),
      FONTCONFIG_PATH: 'etc/fonts',
      XDG_DATA_HOME: 'usr/share',
    },
  },
};

/** What the tests check the manifests with. No stack needs them. @type {Program[]} */
export const MANIFEST_TOOLS = [
  { name: 'kube-apiserver', minimum: '1.33', conda: 'kubernetes-server' },
  {
    name: 'kubectl',
    minimum: '1.33',
    versionFlag: 'version --client',
    conda: 'kubernetes-client',
    brew: 'kubernetes-cli',
  },
  { name: 'etcd', minimum: '3.4', conda: 'etcd', apt: { packages: ['etcd-server'] }, brew: 'etcd' },
  { name: 'openssl', minimum: '3.0', versionFlag: 'version', conda: 'openssl', brew: 'openssl@3' },
  { name: 'kustomize', minimum: '5.0', versionFlag: 'version', conda: 'kustomize', brew: 'kustomize' },
  // Some builds give their version as "dev".
  {
    name: 'docker-compose',
    minimum: '2.24',
    versionPattern: /version v?(\S+)/,
    conda: 'docker-compose',
    brew: 'docker-compose',
  },
];

/** @param {string[]} names */
export function programsNamed(...names) {
  return PROGRAMS.filter(({ name }) => names.includes(name));
}

/**
 * What a whole stack needs on this system, less the servers that the settings replace.
 * @param {NodeJS.ProcessEnv} env
 */
export function programsNeeded(env) {
  return PROGRAMS.filter(
    ({ only = process.platform, replacedBy }) =>
      only === process.platform && !(replacedBy && env[replacedBy]),
  );
}

/** @param {NodeJS.Architecture} arch */
function goArch(arch) {
  return arch === 'x64' ? 'amd64' : arch;
}

/** @param {NodeJS.Architecture} arch */
function gnuArch(arch) {
  return arch === 'x64' ? 'x86_64' : arch.replace('arm64', 'aarch64');
}

/**
 * MongoDB builds for each distribution. Ubuntu 22.04's build needs only glibc, libcurl and OpenSSL 3, so it
 * stands in for those that have none.
 * @param {NodeJS.Architecture} arch
 */
function mongodbDistribution(arch) {
  const { ID, ID_LIKE = '', VERSION_ID = '' } = readOsRelease();
  if (ID === 'debian' && arch === 'x64') return 'debian12';
  if (ID === 'amzn') return 'amazon2023';
  if (ID === 'rhel' || ID_LIKE.includes('rhel')) return VERSION_ID.startsWith('8') ? 'rhel8' : 'rhel93';
  return 'ubuntu2204';
}
