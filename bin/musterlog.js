#!/usr/bin/env node
// This file must run on Node 20, before anything is installed.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { handOver, isNewEnough, orExplain, prepareCheckout, provideNode, ROOT } from '#programs';

const args = process.argv.slice(2);
const has = (/** @type {string} */ file) => existsSync(path.join(ROOT, file));
const built = has('dist/libs/cli/src/index.js');

// An installed package has no tools, and its dependencies may lie anywhere above it.
if (has('tools/build.js')) {
  if (!built || !has('node_modules')) await orExplain(prepareCheckout(process.env));
} else if (!built) {
  const cure = 'Pack it, or install it from git, without --ignore-scripts.';
  await orExplain(Promise.reject(new Error(`This copy of Musterlog was never built. ${cure}`)));
}

if (isNewEnough(process.versions.node)) {
  const { main } = await import('#cli');
  process.exitCode = await main(args);
} else {
  const env = await orExplain(provideNode(process.env));
  await handOver('node', [fileURLToPath(import.meta.url), ...args], { env });
}
