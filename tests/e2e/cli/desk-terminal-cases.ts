import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@jest/globals';
import { call } from '#scripted-model';
import { allText, calls, gate, newMessages, plan, task, use } from '../rig/scripts.js';
import type { Stage } from './stage.js';
import { eventually, inTerminal, KEYS, terminalTest } from './terminal.js';

const { enter, ctrlC, ctrlD } = KEYS;
const pasted = (text: string) => `\x1b[200~${text}\x1b[201~`;

export function deskTerminalCases(stage: Stage) {
  const idIn = (terminal: { text(): string }) => /c-[\da-f]+/.exec(terminal.text())![0];

  terminalTest(
    'a mission is asked for, answered, revised, approved and saved, while reports arrive',
    async () => {
      const [asking, working, judging] = [gate(), gate(), gate()];
      const goal = stage.goal({
        desk: (request) =>
          newMessages(request).includes('Goal') ? undefined : { text: `Heard: ${newMessages(request)}` },
        async leader(request) {
          if (request.step === 0) {
            await asking.pass();
            return use('ask_user', {
              question: 'How many\x1b]0;owned\x07 cups?',
              suggestions: ['One', 'Two'],
            });
          }
          if (request.step > 2) return undefined;
          return plan(
            task('brew', { title: 'Brew\x1b[2J it' }),
            task(allText(request).includes('Pour too') ? 'pour' : 'wait'),
          );
        },
        async worker(request) {
          await working.pass();
          if (!request.firstMessage.includes('Your task, brew')) return undefined;
          return calls(
            call('write_file', { path: 'cups/tea.txt', content: 'hot' }),
            call('submit_work', { summary: 'Brewed.' }),
          );
        },
        verifier: judging.pass,
      });
      const terminal = inTerminal(['chat', '--new'], stage.stack.env);
      await terminal.answer('Ctrl-D leaves', `/attach '${stage.file('my menu.md', 'Tea.')}'`, enter);
      await terminal.answer('Attached: my menu.md', goal, enter);

      // What was begun before the question came is no answer to it, and is not disturbed by it.
      await terminal.answer('Mission 1 has started', '1');
      await terminal.see('> 1');
      asking.open();
      await terminal.see('Choose: 1) One · 2) Two · 3) Type an answer');
      await eventually(() => terminal.screen().endsWith('\n> 1'), terminal.screen);
      terminal.type(enter);
      await terminal.answer('Heard: 1', '3', enter);
      await terminal.answer('Write your answer.', '2', enter);

      await terminal.answer('Choose: 1) Approve', '7', enter);
      await terminal.answer('There is no choice 7', pasted('1\rPour too'));
      await terminal.answer('> Pour too', enter);
      await terminal.see('Do pour');
      await terminal.answer('Choose: 1) Approve', 'approve', enter);
      await terminal.see('In work: ');
      working.open();
      await terminal.see('Being verified: ');
      await eventually(() => terminal.screen().match(/^Mission 1 is/gm)?.length === 1, terminal.screen);
      judging.open();

      const folder = path.join(stage.stack.home, 'saved here');
      await terminal.answer('Files: cups/tea.txt', `/save ${folder}`, enter);
      await terminal.answer('Saved 1 file', `/save ${folder}`, enter);
      await terminal.answer('is not empty', ctrlD);
      expect(await terminal.exitCode()).toBe(0);
      expect(readFileSync(path.join(folder, 'cups/tea.txt'), 'utf8')).toBe('hot');
      expect(terminal.screen()).not.toMatch(/^Mission 1 is|Choose:|thinking|^> /m);
      expect(terminal.screen().match(/^\[\d+\] Result/gm)).toHaveLength(1);
      for (const sequence of ['\x1b]', '\x1b[2J']) expect(terminal.raw()).not.toContain(sequence);

      const [mission] = (await stage.client.conversations.get(idIn(terminal))).missions;
      const closed = await Array.fromAsync(
        stage.client.missions.events(mission!, { types: ['requestClosed'] }),
      );
      expect(closed.map(({ data }) => data)).toMatchObject([
        { answer: 'answered', text: '2' },
        { answer: 'rejected', text: '1\nPour too' },
        { answer: 'approved' },
      ]);
    },
  );

  terminalTest(
    'it outlasts the gateway, leaves the mission running, and takes up where it was left',
    async () => {
      const working = gate();
      const goal = stage.goal({
        worker: working.pass,
        leader: ({ step }) => (step === 0 ? plan(task('a'), task('b')) : undefined),
      });
      const first = inTerminal(['chat', '--new'], stage.stack.env);
      await first.answer('Ctrl-D leaves', goal, enter);
      await first.see('Choose: 1) Approve');
      const gateway = stage.stack.ps().find(({ name }) => name === 'gateway');
      process.kill(gateway!.pid, 'SIGKILL');
      await first.answer('The gateway does not answer', '1', enter);
      await first.see('Approved by admin.');
      await first.answer('In work: ', pasted(`${'x'.repeat(20_000)}\rits last line`), enter);
      await first.see('20,000 characters');
      await first.answer('> its last line', ctrlC, ctrlC);
      expect(await first.exitCode()).toBe(130);
      expect(first.screen()).toContain(
        `Missions go on. To come back: musterlog chat --conversation ${idIn(first)}`,
      );
      expect(first.screen().match(/^\[\d+\] You/gm)).toHaveLength(2);

      const second = inTerminal(['chat'], stage.stack.env);
      for (const shown of [idIn(first), 'Mission 1 has started', 'In work: ']) await second.see(shown);
      working.open();
      await second.answer('Mission 1 has a result', '/quit', enter);
      expect(await second.exitCode()).toBe(0);
    },
  );
}
