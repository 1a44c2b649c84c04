import { createHash } from 'node:crypto';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { capture, isExecutable } from '../machine.js';

/** The maker's own archive, unpacked only once it matches the maker's checksum. @type {import('../install.js').Route} */
export function release(program, env) {
  if (!program.release) return undefined;
  const { url, checksums } = program.release({ os: process.platform, arch: process.arch });
  return {
    source: new URL(url).host,
    async install({ folder, progress }) {
      const name = path.posix.basename(url);
      const expected = checksumOf(name, await (await get(checksums)).text());
      if (!expected) throw new Error(`${checksums} does not list ${name}`);
      const archive = path.join(folder, name);
      await mkdir(folder);
      const actual = await download(url, archive, progress);
      if (actual !== expected)
        throw new Error(`${name} has the SHA-256 ${actual}, but its maker lists ${expected}`);

      progress('unpacking');
      await capture('tar', ['--no-same-owner', '-xzf', name], { env, cwd: folder });
      await rm(archive);
      const tops = (await readdir(folder)).map((entry) => path.join(folder, entry));
      const places = [folder, ...tops, ...tops.map((top) => path.join(top, 'bin'))];
      const bin = places.find((place) => isExecutable(path.join(place, program.name)));
      if (!bin) throw new Error(`${name} does not hold ${program.name}`);
      return { bin };
    },
  };
}

/**
 * @param {string} name
 * @param {string} listing
 */
function checksumOf(name, listing) {
  const entries = [...listing.matchAll(/^([\da-f]{64})\s+\*?(\S+)/gm)];
  return entries.find(([, , file = '']) => path.posix.basename(file) === name)?.[1];
}

/** @param {string} url */
async function get(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

/**
 * @param {string} url
 * @param {string} file
 * @param {(detail: string) => void} progress
 * @returns {Promise<string>} The SHA-256 of what was saved.
 */
async function download(url, file, progress) {
  const { body, headers } = await get(url);
  const megabytes = (/** @type {number} */ bytes) => Math.round(bytes / 1e6);
  const total = Number(headers.get('content-length'));
  const hash = createHash('sha256');
  async function* measured() {
    let received = 0;
    for await (const chunk of /** @type {AsyncIterable<Uint8Array>} */ (body)) {
      hash.update(chunk);
      received += chunk.length;
      progress(`${megabytes(received)}${total ? ` of ${megabytes(total)}` : ''} MB`);
      yield chunk;
    }
  }
  await writeFile(file, measured());
  return hash.digest('hex');
}
