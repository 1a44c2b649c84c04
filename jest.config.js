import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';

const readJson = (file) => JSON.parse(readFileSync(new URL(file, import.meta.url), 'utf8'));
const { paths } = readJson('./tsconfig.base.json').compilerOptions;
const live = Boolean(process.env.MUSTERLOG_LIVE);

export default {
  testEnvironment: 'node',
  testMatch: [live ? '<rootDir>/tests/live/**/*.spec.ts' : '<rootDir>/{apps,libs,tests}/**/*.spec.ts'],
  testPathIgnorePatterns: live ? [] : ['<rootDir>/tests/live/'],
  modulePathIgnorePatterns: ['<rootDir>/dist/', '<rootDir>/examples/', '<rootDir>/.nx/'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { ...readJson('./.swcrc'), swcrc: false }] },
  moduleNameMapper: {
    ...Object.fromEntries(Object.entries(paths).map(([name, [file]]) => [`^${name}$`, `<rootDir>/${file}`])),
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
  // One suite may run a stack of eight processes, but spends about half of its time waiting.
  maxWorkers: Math.max(2, Math.floor(availableParallelism() / 2)),
  // Jest keeps every suite's ES modules in memory until its worker is replaced.
  workerIdleMemoryLimit: '1500MB',
  testSequencer: '<rootDir>/tests/order.js',
  // Only a hang should reach it, even on a crowded machine.
  testTimeout: 300_000,
};
