import { rename, stat, writeFile } from 'node:fs/promises';

/** @param {string} file */
export async function modified(file) {
  return (await stat(file).catch(() => undefined))?.mtimeMs ?? 0;
}

/**
 * A running stack may restart a service at any moment, so it must never meet a half-written file.
 * @param {string} file
 * @param {string | Uint8Array} content
 */
export async function replaceFile(file, content) {
  const draft = `${file}.${String(process.pid)}.tmp`;
  await writeFile(draft, content);
  await rename(draft, file);
}
