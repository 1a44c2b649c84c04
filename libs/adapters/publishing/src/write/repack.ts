import { unzipSync, zipSync } from 'fflate';

export interface Parts {
  names: string[];
  /** A part that does not exist starts empty. */
  edit(name: string, change: (xml: string) => string): void;
}

/** Opens an office file that a library has just written, to add what the library cannot. */
export function repack(content: Uint8Array, work: (parts: Parts) => void): Uint8Array {
  const files = unzipSync(content, { filter: ({ name }) => !name.endsWith('/') });
  work({
    names: Object.keys(files),
    edit: (name, change) => (files[name] = Buffer.from(change(new TextDecoder().decode(files[name])))),
  });
  return zipSync(files);
}
