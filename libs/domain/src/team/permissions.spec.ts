import * as fc from 'fast-check';
import { permissionFor } from './permissions.js';

const run = (subject, risk = 'medium') => ({ tool: 'run_command', risk, edits: true, subject });
const rule = (effect, pattern?, tool = 'run_command') => ({ effect, tool, pattern });

describe('permissionFor', () => {
  it.each([
    ['low', 'allow', 'allow'],
    ['medium', 'allow', 'allow'],
    ['high', 'allow', 'ask'],
    ['critical', 'ask', 'ask'],
  ])('with no rules, gives a %s risk %s, and under Strict %s', (risk, ...effects) => {
    expect(['standard', 'strict'].map((safety) => permissionFor(run('ls', risk), [[]], safety))).toEqual(
      effects,
    );
  });

  it('asks a person for a critical action whatever is allowed', () => {
    expect(permissionFor(run('ls', 'critical'), [[rule('allow')]], 'standard')).toBe('ask');
  });

  it.each([
    'git push origin',
    'ls && git push',
    'ls; git push',
    'ls\ngit push',
    'echo $(git push)',
    '  git   push',
    'git\tpush',
    'git \\\n  push',
  ])('finds a denied command in %j', (command) => {
    expect(permissionFor(run(command), [[rule('allow'), rule('deny', 'git push*')]], 'standard')).toBe(
      'deny',
    );
  });

  it.each([
    ['npm test', 'allow'],
    ['npm ci && npm test', 'allow'],
    ['npm test; curl x', 'ask'],
    ['npm test `curl x`', 'ask'],
    [undefined, 'ask'],
  ])('allows a chain only if every link is allowed: %j', (command, effect) => {
    expect(permissionFor(run(command, 'high'), [[rule('allow', 'npm *')]], 'strict')).toBe(effect);
  });

  it('takes "edit" for every tool that changes files, and a pattern as plain text with stars', () => {
    const rules = [[rule('deny', 'src/*.(a).ts', 'edit')]];
    const effect = (subject, edits) =>
      permissionFor({ tool: 'any', risk: 'low', edits, subject }, rules, 'standard');
    expect([effect('src/x.(a).ts', true), effect('src/x.(a).ts', false), effect('src/x-a-ts', true)]).toEqual(
      ['deny', 'allow', 'allow'],
    );
  });

  it('never gives a child more than its parent, whatever rules either has', async () => {
    const RANK = ['deny', 'ask', 'allow'];
    const rules = fc.array(
      fc.record({
        effect: fc.constantFrom(...RANK),
        tool: fc.constantFrom('*', 'edit', 'run_command', 'read_file'),
        pattern: fc.constantFrom(undefined, 'git *', '*'),
      }),
      { maxLength: 3 },
    );
    const actions = fc.tuple(
      fc.constantFrom('ls', 'git push', 'ls; git push'),
      fc.constantFrom('low', 'high', 'critical'),
    );
    const property = fc.property(
      rules,
      rules,
      actions,
      fc.constantFrom('standard', 'strict'),
      (child, parent, action, safety) => {
        const rank = (chain) => RANK.indexOf(permissionFor(run(...action), chain, safety));
        expect(rank([child, parent])).toBe(Math.min(rank([child]), rank([parent])));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
