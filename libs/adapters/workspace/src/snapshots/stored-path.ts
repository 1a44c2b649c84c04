/**
 * A path inside a snapshot, as one character per byte. File names need not be UTF-8, so they are
 * decoded only to be shown.
 */
export type StoredPath = string;

export const toStored = (text: string): StoredPath => Buffer.from(text).toString('latin1');

export const toText = (path: StoredPath): string => Buffer.from(path, 'latin1').toString();

export const onDisk = (root: string, path: StoredPath): Buffer =>
  Buffer.from(`${toStored(root)}/${path}`, 'latin1');

export const childOf = (folder: StoredPath, name: StoredPath): StoredPath =>
  folder ? `${folder}/${name}` : name;

/** The root is the empty path. */
export const isWithin = (path: StoredPath, folder: StoredPath): boolean =>
  folder === '' || path === folder || path.startsWith(`${folder}/`);

/** Every folder that holds one of these paths, at any depth, but for the root. */
export function foldersOf(paths: Iterable<StoredPath>): Set<StoredPath> {
  const folders = new Set<StoredPath>();
  for (const path of paths) {
    for (let end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1)) {
      folders.add(path.slice(0, end));
    }
  }
  return folders;
}

/** Git checks out nothing under `.git`, and no link through `.gitmodules`, so no snapshot holds them. */
export const isReserved = (path: string, isLink = false): boolean =>
  (isLink ? /(^|\/)\.git(modules)?(\/|$)/i : /(^|\/)\.git(\/|$)/i).test(path);
