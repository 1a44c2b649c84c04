import type { Decision } from '../../log/decider.js';
import { refuse } from '../../log/refusal.js';
import type { DirectoryEvent } from '../events.js';
import { findNamed } from '../find-entries.js';
import { DIRECTORY_BOUNDS, type Directory } from '../records.js';

/** One command's work on the directory. A refusal at any point discards all of it. */
export type Edit = Decision<Directory, DirectoryEvent>;

export function checkRoom(kind: keyof typeof DIRECTORY_BOUNDS, count: number): void {
  if (count >= DIRECTORY_BOUNDS[kind])
    refuse('limit', `There can be at most ${DIRECTORY_BOUNDS[kind]} ${kind}. Remove one first.`);
}

export function checkNameFree(
  kind: string,
  entries: Iterable<{ id: string; name: string }>,
  { id, name }: { id?: string; name: string },
): void {
  const holder = findNamed(entries, name);
  if (holder && holder.id !== id) refuse('conflict', `There is already a ${kind} named "${holder.name}".`);
}

export function checkIndex(index: number, count: number): void {
  if (!Number.isInteger(index) || index < 0 || index >= count)
    refuse('invalid', `index: give a number from 0 to ${count - 1}`);
}

/** The first of `base`, `base-2`, `base-3` and so on that will do. */
export function firstFree(base: string, willDo: (id: string) => boolean): string {
  let id = base;
  for (let count = 2; !willDo(id); count += 1) id = `${base.slice(0, 56)}-${count}`;
  return id;
}

/** A readable id. A name with no Latin letter or digit gives the fallback. */
export function slugOf(name: string, fallback: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return words?.join('-').slice(0, 48).replace(/-$/, '') ?? fallback;
}
