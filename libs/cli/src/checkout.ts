import { readFileSync } from 'node:fs';
import { findPackageJSON } from 'node:module';
import path from 'node:path';

/** A file of this installation, wherever the compiled code lies in it. */
export function checkoutFile(name: string): string {
  return path.resolve(findPackageJSON(import.meta.url) ?? '', '..', name);
}

export function installedVersion(): string {
  return (JSON.parse(readFileSync(checkoutFile('package.json'), 'utf8')) as { version: string }).version;
}
