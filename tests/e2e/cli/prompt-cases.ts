import { expect } from '@jest/globals';
import { allText, gate, plan, task, use } from '../rig/scripts.js';
import type { Stage } from './stage.js';
import { inTerminal, KEYS, terminalTest } from './terminal.js';

const { enter, down, ctrlC } = KEYS;
const CAREFUL = `
name: careful
planApproval: always
members:
  - { id: lead, role: leader }
  - id: worker
    role: worker
    permissions: [{ effect: ask, tool: write_file }]
  - { id: verifier, role: verifier }
`;

export function promptCases(stage: Stage) {
  terminalTest('run asks for budget, an answer, a plan and actions, and shows the tasks live', async () => {
    const judging = gate();
    const goal = stage.goal({
      leader({ step }) {
        if (step === 0)
          return use('ask_user', {
            question: 'Tea or\x1b]0;owned\x07 coffee?',
            suggestions: ['Tea', 'Coffee'],
          });
        if (step > 2) return undefined;
        return use('submit_plan', {
          criteria: ['It is brewed'],
          tasks: [task('brew', { title: 'Brew\x1b]0;owned\x07 it' })],
          options: [{ title: 'Buy it', summary: 'Quicker.' }],
          specialists:
            step === 1 ? [{ id: 'barista', role: 'worker', position: 'Pours', instructions: 'Pour.' }] : [],
        });
      },
      worker: ({ step }) =>
        step < 2 ? use('write_file', { path: `cup-${step}.txt`, content: 'hot' }) : undefined,
      verifier: judging.pass,
    });
    const team = stage.file('careful.yml', CAREFUL);
    const terminal = inTerminal(['run', goal, '--team', team, '--budget-tokens', '10'], stage.stack.env);

    await terminal.answer('Stop the mission', enter);
    await terminal.answer('The cap in dollars', enter);
    await terminal.answer('The cap in tokens', '900000', enter);
    await terminal.answer('Something else', down, enter);
    for (const shown of ['Buy it: Quicker.', 'barista (worker', 'Rough estimate']) await terminal.see(shown);
    await terminal.answer('Cancel the mission', down, enter);
    await terminal.answer('What should change?', 'No barista', enter);
    await terminal.see('A plan needs approval');
    await terminal.answer('Cancel the mission', enter);
    await terminal.see('cup-0.txt');
    await terminal.answer('Allow it once', enter);
    await terminal.see('cup-1.txt');
    await terminal.answer('Allow it once', down, down, enter);
    await terminal.see('brew  verifying');
    judging.open();

    expect(await terminal.exitCode()).toBe(0);
    expect(terminal.text()).toContain('Task brew, attempt 1, passed');
    expect(terminal.text()).toMatch(/\d+ model calls, [\d,]+ tokens, \$0\.\d+ · cap \$5\.00/);
    expect(terminal.raw()).not.toContain('\x1b]');
    const closed = await Array.fromAsync(
      stage.client.missions.events(terminal.id(), { types: ['requestClosed'] }),
    );
    expect(closed.map(({ data }) => data)).toMatchObject([
      { answer: 'answered', text: 'Coffee' },
      { answer: 'rejected', text: 'No barista' },
      { answer: 'approved' },
      { answer: 'rejected' },
      { answer: 'approved' },
    ]);
  });

  terminalTest(
    'a prompt goes away when it is settled elsewhere, and Ctrl-C leaves the mission as it is',
    async () => {
      const goal = stage.goal({
        leader: (request) =>
          allText(request).includes('Try again')
            ? use('ask_user', { question: 'How so?' })
            : plan(task('a'), task('b')),
      });
      const terminal = inTerminal(['run', goal], stage.stack.env);
      await terminal.see('Go ahead with this plan?');
      await stage.client.missions.reject(terminal.id(), { comment: 'Try again' });
      await terminal.see('settled elsewhere');
      await terminal.answer('Your answer', ctrlC);
      expect(await terminal.exitCode()).toBe(130);
      expect(terminal.text()).toContain(`musterlog wait ${terminal.id()}`);
      expect(await stage.client.missions.get(terminal.id())).toMatchObject({
        status: 'waiting',
        reason: 'How so?',
      });
    },
  );
}
