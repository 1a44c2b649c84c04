import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { capture, readOsRelease, which } from '../machine.js';

/** @import { AptSource } from '../table.js' */

/**
 * Unpacks packages without root: apt works in a private state folder, and still checks their signatures.
 * @type {import('../install.js').Route}
 */
export function apt({ name, apt: source }, env) {
  const command = which('apt-get', env);
  if (!source || !command) return undefined;
  return {
    source: 'apt',
    async install({ folder, progress }) {
      const state = path.join(folder, 'apt');
      await mkdir(path.join(state, 'lists/partial'), { recursive: true });
      await writeFile(path.join(state, 'sources.list'), await sourceList(command, source, env));
      await writeFile(path.join(state, 'apt.conf'), privateSettings(state));
      const options = { env, cwd: state };
      progress('reading the package lists');
      await capture(command, ['-c', 'apt.conf', 'update'], options);
      progress('downloading');
      const lacking = source.withDependencies ? await lackingFor(command, source.packages, options) : [];
      const packages = new Set([...source.packages, ...lacking]);
      await capture(command, ['-c', 'apt.conf', 'download', ...packages], options);
      for (const file of await readdir(state)) {
        if (file.endsWith('.deb')) await capture('dpkg-deb', ['--extract', file, folder], options);
      }
      await rm(state, { recursive: true });

      const usual = existsSync(path.join(folder, 'usr/sbin', name)) ? 'usr/sbin' : 'usr/bin';
      const bin = path.join(folder, source.bin ?? usual);
      if (!source.folders) return { bin };
      const variables = Object.entries(source.folders).map(([key, value]) => {
        const places = value.split(':').map((place) => path.join(folder, place));
        return /** @type {const} */ ([key, places.join(':')]);
      });
      return { bin, variables: Object.fromEntries(variables) };
    },
  };
}

/**
 * The packages that an installation would add. One that it would only upgrade is listed with its present version
 * in brackets, and is left out: a second C library must not come before the system's.
 * @param {string} command
 * @param {string[]} packages
 * @param {{ env: NodeJS.ProcessEnv, cwd: string }} options
 */
async function lackingFor(command, packages, options) {
  const simulation = ['-c', 'apt.conf', '--simulate', '--no-install-recommends', 'install', ...packages];
  return (await capture(command, simulation, options)).match(/(?<=^Inst )\S+(?= \()/gm) ?? [];
}

/**
 * The machine's own mirrors of its distribution, without third parties' repositories.
 * @param {string} command
 * @param {AptSource} source
 * @param {NodeJS.ProcessEnv} env
 */
async function sourceList(command, { debianSince }, env) {
  const { ID = '', VERSION_ID, VERSION_CODENAME = '', UBUNTU_CODENAME } = readOsRelease();
  const own = UBUNTU_CODENAME ?? VERSION_CODENAME;
  const borrowed = ID === 'debian' && debianSince && Number(VERSION_ID) < debianSince.version;
  const keyring = `/usr/share/keyrings/${UBUNTU_CODENAME ? 'ubuntu' : 'debian'}-archive-keyring.gpg`;

  const format = '$(REPO_URI) $(RELEASE) $(COMPONENT)';
  const listing = await capture(command, ['indextargets', '--no-release-info', '--format', format], { env });
  const targets = [...new Set(listing.split('\n'))].map((line) => line.split(' '));
  // A distribution's mirror is the one that also carries its updates. Third parties reuse the bare suite name.
  const mirrors = targets.filter(([, suite]) => suite === `${own}-updates` || suite === `${own}-security`);
  const official = targets.filter(([uri]) => mirrors.some(([mirror]) => mirror === uri));
  const lines = (official.some(([, suite]) => suite === own) ? official : targets)
    .filter(([, suite]) => suite === own || (!borrowed && suite === `${own}-security`))
    .map(([uri, suite, component]) =>
      [`deb [signed-by=${keyring}]`, uri, borrowed ? debianSince.suite : suite, component].join(' '),
    );
  if (lines.length === 0) throw new Error(`the machine's apt sources name no mirror of "${own}"`);
  return `${lines.join('\n')}\n`;
}

/**
 * The system's hooks are cleared because they act on the system's own state.
 * @param {string} state
 */
function privateSettings(state) {
  return `
Dir::Etc::SourceList "${state}/sources.list";
Dir::Etc::SourceParts "/dev/null";
Dir::State::Lists "${state}/lists";
Dir::Cache "${state}";
Acquire::Languages "none";
Acquire::IndexTargets::deb::DEP-11::DefaultEnabled "false";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
`;
}
