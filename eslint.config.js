import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

/** Which layers each layer may import. Imports run one way, and nothing imports an app. */
const layers = {
  domain: [],
  core: ['domain', 'core'],
  adapter: ['domain', 'core'],
  platform: ['domain', 'core'],
  app: ['domain', 'core', 'adapter', 'platform'],
  client: [],
  programs: [],
  'scripted-model': [],
  launcher: ['programs'],
  cli: ['client', 'launcher', 'scripted-model'],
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

const TESTS = ['**/*.spec.ts', 'tests/**', 'libs/testing/**'];

export default defineConfig(
  { ignores: ['dist', '.nx', 'coverage'] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
    plugins: { '@nx': nx },
    rules: {
      'no-undef': 'off', // tsc reports these
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  { files: ['{apps,libs,tests}/**'], rules: { '@nx/enforce-module-boundaries': boundaries } },
  {
    files: [...TESTS, '*.config.js', 'examples/**'],
    extends: [typescript.configs.disableTypeChecked],
    rules: { '@typescript-eslint/no-non-null-assertion': 'off' },
  },
);
