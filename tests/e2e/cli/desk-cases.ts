import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as textOf } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { Webhook } from 'standardwebhooks';
import type { Conversation, ConversationEntry, WebhookDelivery } from '#client';
import { finish, newMessages, use } from '../rig/scripts.js';
import type { Stage } from './stage.js';
import { BIN, eventually } from './terminal.js';

export function deskCases(stage: Stage) {
  const { json, text } = stage;
  const piped = (input: string, ...args: string[]) =>
    execa(process.execPath, [BIN, 'chat', ...args], {
      env: stage.stack.env,
      extendEnv: false,
      reject: false,
      input,
    });
  const echo = () => stage.goal({ desk: (request) => ({ text: `Heard: ${newMessages(request)}` }) });

  test('chat says one thing, prints the answer safely, and goes on with the latest conversation', async () => {
    const goal = stage.goal({ desk: () => ({ text: 'Hello\x1b]0;owned\x07\r\n[9] Result · 00:00' }) });
    expect(await text(['chat', goal, '--new'])).toMatch(
      /^\[2\] Lead · \d\d:\d\d\n {2}Hello\\u001b]0;owned\\u0007\n {2}\[9\] Result · 00:00\n *\n {2}\(No mission is running\.\)$/,
    );
    const { conversation, entries } = await json(['chat', '/status', '--team', 'DEFAULT']);
    expect(entries).toMatchObject([
      { number: 3, kind: 'said', from: { id: 'admin', channel: 'cli' } },
      { number: 4, text: 'No mission has been started in this conversation.' },
    ]);

    const other = (await json(['chat', '/team', '--new'])).conversation;
    await text(['chat', '/help', '--conversation', conversation]);
    const listed: Conversation[] = await json(['chat', '--list']);
    expect(listed.slice(0, 2).map(({ id }) => id)).toEqual([conversation, other]);
    expect(await text(['chat', '--history', '2'])).toMatch(/^\[5\] You · .*\n {2}\/help\n\[6\] Engine/);
  });

  test('on a pipe each line is a message, and with - all of it is one', async () => {
    const goal = echo();
    const { stdout, exitCode } = await piped(`\ufeff${goal}\r\n\r\n/status\r\nlast`, '--new', '--json');
    expect(exitCode).toBe(0);
    expect(stdout.split('\n').map((line) => JSON.parse(line).text)).toEqual([
      goal,
      `Heard: ${goal}\n\n(No mission is running.)`,
      '/status',
      'No mission has been started in this conversation.',
      'last',
      'Heard: last\n\n(No mission is running.)',
    ]);
    expect((await piped('one\ntwo\n', '-')).stdout).toMatch(
      /Lead.*\n {2}Heard: one\n {2}two\n *\n {2}\(No mission is running\.\)$/,
    );
  });

  test('a script starts a mission with a file, and decides only what it names', async () => {
    const goal = stage.goal({
      desk: (request) =>
        newMessages(request) === 'Tea' ? { text: 'Answer the question itself.' } : undefined,
      leader: ({ step }) =>
        step === 0 ? use('ask_user', { question: 'Which?', suggestions: ['Tea', 'Coffee'] }) : finish(),
    });
    const started = await json(['chat', goal, '--new', '--file', stage.file('menu.md', 'Tea is cheap.')]);
    const { mission } = started.entries.find(({ kind }: ConversationEntry) => kind === 'started');
    expect(await text(['knowledge', 'list', '--mission', mission])).toContain('menu.md');
    const asked = await eventually(
      async () =>
        (await stage.client.conversations.entries(started.conversation)).find(({ request }) => request),
      () => 'the question',
    );

    const aside = await stage.stack.cli(['chat', 'Tea']);
    expect(aside.stdout).toContain('Answer the question itself.');
    expect(aside.stderr).toContain(
      `--conversation ${started.conversation} --reply-to ${asked.number} ANSWER`,
    );
    expect(await text(['chat', '2', '--reply-to', String(asked.number)])).toContain(
      `[${asked.number}] Answered by admin.`,
    );
    const closed = await Array.fromAsync(stage.client.missions.events(mission, { types: ['requestClosed'] }));
    expect(closed).toMatchObject([{ data: { text: 'Coffee' } }]);
  });

  test('mistakes are named, and send nothing', async () => {
    const before = await json(['chat', '--history']);
    for (const [cause, ...args] of [
      ['no team named "nobody"', 'chat', 'hi', '--team', 'nobody'],
      ['no team "nobody"', 'chat', '--list', '--team', 'nobody'],
      ['c-none', 'chat', 'hi', '--conversation', 'c-none'],
      ['does not exist', 'chat', 'hi', '--file', 'missing.md'],
      ['20,000 characters', 'chat', 'x'.repeat(20_001)],
      ['no entry 999', 'chat', 'yes', '--reply-to', '999'],
      ['empty', 'chat', ' '],
      ['No such code is open', 'pair', 'AAAA', 'BBBB'],
      ['telegram:1', 'chat-user', 'remove', 'telegram:1'],
      ['--start, --wake MISSION or --url', 'webhook', 'create', 'x'],
      ['http or https', 'webhook', 'create', 'x', '--url', 'example'],
    ])
      expect((await json(args, 2)).error.message).toContain(cause);

    const said = (entries: ConversationEntry[]) => entries.filter(({ kind }) => kind === 'said');
    expect(said((await json(['chat', '--history'])).entries)).toEqual(said(before.entries));
  });

  test('webhooks that the CLI makes start a mission and carry its result, signed with the secrets it showed', async () => {
    const received: { body: string; headers: Record<string, string> }[] = [];
    const receiver = createServer(async (request, response) => {
      received.push({ body: await textOf(request), headers: request.headers as Record<string, string> });
      response.end();
    }).listen(0, '127.0.0.1');
    await once(receiver, 'listening');
    try {
      const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/reports`;
      const outgoing = await json(['webhook', 'create', 'out', '--url', url, '--report', 'result']);
      const goal = stage.goal({ leader: () => finish() });
      const made = await stage.stack.cli(['webhook', 'create', 'in', '--start', '--goal', goal, '-y']);
      const [route] = /\/webhooks\/\S+/.exec(made.stderr)!;
      const now = new Date();
      const answer = await fetch(stage.stack.url + route, {
        method: 'POST',
        body: '{}',
        headers: {
          'webhook-id': 'one',
          'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
          'webhook-signature': new Webhook(made.stdout).sign('one', now, '{}'),
        },
      });
      const { mission } = (await answer.json()) as { mission: string };
      await eventually(
        async () =>
          (await stage.client.webhooks.deliveries(outgoing.id, mission)).some(
            ({ tries }: WebhookDelivery) => tries,
          ),
        () => 'the delivery',
      );
      const { body, headers } = received.find((one) => one.body.includes(mission))!;
      expect(new Webhook(outgoing.secret).verify(body, headers)).toMatchObject({ type: 'mission.result' });
      expect(await text(['webhook', 'deliveries', outgoing.id, mission])).toMatch(
        /mission\.result +1 +delivered/,
      );
      expect((await json(['webhook', 'deliveries', 'w-none', mission], 2)).error.message).toContain('w-none');

      const listed = await text(['webhook', 'list']);
      expect(listed).toContain(`sends result to ${url}`);
      expect(listed + JSON.stringify(await json(['webhook', 'list']))).not.toContain('whsec_');
      for (const { id } of await json(['webhook', 'list'])) await text(['webhook', 'delete', id]);
      expect(await text(['webhook', 'list'])).toBe('None.');
    } finally {
      receiver.close();
    }
  });
}
