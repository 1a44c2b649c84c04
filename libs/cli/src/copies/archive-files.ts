import { randomUUID } from 'node:crypto';
import { access, constants, rename, rm, stat, writeFile } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { CommandFailure, UsageError } from '../failures.js';
import { checkOutFile, fileFault, writeFault } from '../input/files.js';
import { invalid } from '../input/values.js';

type Library = typeof import('#archive');

/** It is loaded on demand, since it brings the engine's rules and the NATS client. */
export async function withLibrary<Result>(work: (library: Library) => Promise<Result>): Promise<Result> {
  const library = await import('#archive');
  return work(library).catch((error: unknown) => {
    throw error instanceof library.Refusal ? new UsageError(error.message) : error;
  });
}

export function signerKey(value: string): string {
  const key = value.trim().toLowerCase();
  if (!/^ed25519:[0-9a-f]{64}$/.test(key))
    invalid('Write it as `musterlog signer` prints it: ed25519: and 64 hex digits.');
  return key;
}

export async function checkArchive(file: string): Promise<void> {
  const stats = await stat(file).catch(fileFault(file));
  if (stats.isDirectory()) throw new UsageError(`The file ${file} is a folder.`);
  if (!stats.isFile())
    throw new UsageError(`The file ${file} is a pipe or a device. Save its content in a file.`);
  await access(file, constants.R_OK).catch(fileFault(file));
}

/** The file gets its name only once it is whole and has been read back. It is private to its owner. */
export async function saveArchive(kind: 'export' | 'backup', bytes: Readable, file: string) {
  const partial = `${file}.${randomUUID().slice(0, 8)}.partial`;
  try {
    await writeFile(partial, bytes, { flag: 'wx', mode: 0o600, flush: true }).catch((error: unknown) => {
      if (error instanceof Error && 'syscall' in error && error !== bytes.errored)
        throw writeFault(file, error);
      throw new CommandFailure(
        `The ${kind} was cut short, and nothing was saved. The gateway's log says why. Try again.`,
      );
    });
    const manifest = await withLibrary(({ ArchiveFile, intactManifest, Malformed }) =>
      ArchiveFile.with(partial, kind, intactManifest).catch((error: unknown) => {
        throw error instanceof Malformed
          ? new CommandFailure(`The ${kind} arrived damaged. ${error.message}`)
          : error;
      }),
    );
    await checkOutFile(file);
    await rename(partial, file);
    const { signer, createdAt, commits, blobs } = manifest;
    return { out: file, bytes: (await stat(file)).size, signer, createdAt, commits, artefacts: blobs };
  } finally {
    bytes.destroy();
    await rm(partial, { force: true });
  }
}
