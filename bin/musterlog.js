#!/usr/bin/env node
// This file must run on Node 20, before anything is installed.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { handOver, isNewEnough, orExplain, prepareCheckout, provideNode, ROOT } from '#programs';

const args = process.argv.slice(2);
const built = ['node_modules', 'dist/libs/cli/src/index.js'].every((file) =>
  existsSync(path.join(ROOT, file)),
);
if (!built) await orExplain(prepareCheckout(process.env));

if (isNewEnough(process.versions.node)) {
  const { main } = await import('#cli');
  process.exitCode = await main(args);
} else {
  const env = await orExplain(provideNode(process.env));
  await handOver('node', [fileURLToPath(import.meta.url), ...args], { env });
}
