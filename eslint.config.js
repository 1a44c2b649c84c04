import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import typescript from 'typescript-eslint';

/** Which layers each layer may import. Imports run one way, and nothing imports an app. */
const layers = {
  domain: [],
  core: ['domain', 'core'],
  adapter: ['domain', 'core'],
  platform: ['domain', 'core'],
  app: ['archive', 'domain', 'core', 'adapter', 'platform', 'client', 'mcp-server', 'scripted-model'],
  client: [],
  console: [],
  'mcp-server': ['client'],
  programs: [],
  'scripted-model': [],
  launcher: ['programs', 'scripted-model'],
  eval: ['domain', 'core', 'adapter', 'client', 'launcher', 'programs', 'scripted-model'],
  archive: ['domain', 'core', 'adapter', 'platform', 'programs'],
  cli: ['archive', 'client', 'eval', 'launcher', 'mcp-server', 'scripted-model'],
};

const boundaries = [
  'error',
  {
    depConstraints: [
      ...Object.entries(layers).map(([layer, allowed]) => ({
        sourceTag: `layer:${layer}`,
        onlyDependOnLibsWithTags: allowed.map((name) => `layer:${name}`),
        ...(layer === 'domain' && { bannedExternalImports: ['@nestjs/*', '@nats-io/*', 'mongoose'] }),
      })),
      { sourceTag: 'layer:testing', onlyDependOnLibsWithTags: ['*'] },
    ],
  },
];

const TESTS = ['**/*.spec.ts', '**/*.fixture.ts', 'tests/**', 'libs/testing/**'];

export default defineConfig(
  { ignores: ['dist', '.nx', 'coverage', '**/schema-types.d.ts'] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
    plugins: { '@nx': nx },
    rules: {
      'no-undef': 'off', // tsc reports these
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    // Nest's options and code-first GraphQL declare plain data as classes, which are never constructed.
    files: ['apps/gateway/**', 'libs/platform/**'],
    rules: {
      '@typescript-eslint/no-misused-spread': 'off',
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
    },
  },
  { files: ['{apps,libs,tests}/**'], rules: { '@nx/enforce-module-boundaries': boundaries } },
  {
    files: ['libs/console/**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { project: './libs/console/tsconfig.json' } },
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  {
    files: [...TESTS, '*.config.js', 'examples/**', 'evals/**'],
    extends: [typescript.configs.disableTypeChecked],
    rules: {
      '@typescript-eslint/no-non-null-assertion': 'off',
      '@typescript-eslint/no-invalid-void-type': 'off',
    },
  },
);
