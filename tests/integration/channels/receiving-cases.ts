import { expect, test } from '@jest/globals';
import { type Bench, failureOf, until } from './bench.js';

export function receivingCases(bench: () => Bench): void {
  test('calls nothing until it is used, and has a webhook only where the service calls', () => {
    const { requestsBeforeUse, channel, service } = bench();
    expect(requestsBeforeUse).toBe(0);
    expect(channel.name).toBe(service.name);
    expect(channel.webhook !== undefined).toBe(service.mode === 'webhook');
  });

  test('gives a private message as it was typed, and reacts to it', async () => {
    const { say, service, channel } = bench();
    const text = 'Is a < b && c > "d"? &amp; 你好 🙂\nSee https://example.com/a?b=1&c=2 <@U1> $&';
    const { sent, updates } = await say({ from: 'Ada', text });
    const [address, sender] = [
      { chat: service.privateChat('Ada') },
      { id: service.userId('Ada'), name: 'Ada' },
    ];
    expect(updates).toEqual([
      {
        kind: 'message',
        key: expect.any(String),
        id: sent.id,
        address,
        sender,
        text,
        files: [],
        addressed: true,
      },
    ]);
    await channel.acknowledge(address, sent.id);
    await channel.acknowledge(address, sent.id);
    expect(service.reacted).toContain(sent.id);
  });

  test('tells a mention in a group from talk among people, and takes its own name out', async () => {
    const { say, service } = bench();
    const talk = await say({ from: 'Ada', group: 'ops', text: 'Lunch?' });
    expect(talk.update).toMatchObject({
      text: 'Lunch?',
      addressed: false,
      address: { chat: service.groupChat('ops') },
    });
    for (const text of ['Fix the build', '/team writers']) {
      const { updates, sent } = await say({ from: 'Ada', group: 'ops', text, mention: true });
      expect(new Set(updates.map((update) => JSON.stringify(update))).size).toBe(1);
      expect(updates[0]).toMatchObject({ text, addressed: true });
      expect(updates[0].address).toEqual(sent.address);
    }
  });

  test('keeps messages, answers, files and presses in their thread', async () => {
    const { say, service, channel, heard } = bench();
    const address = { chat: service.groupChat('threads'), thread: service.openThread('threads') };
    const { update } = await say({ from: 'Ada', group: 'threads', thread: address.thread, text: 'Here' });
    expect(update.address).toEqual(address);
    expect(update.addressed).toBe(false);
    expect(update.replyTo).toBeUndefined();
    await channel.send(address, { text: 'Go on?', buttons: [{ label: 'Yes', data: 'yes' }] }, 'thread-text');
    await channel.sendFile(address, { name: 'a.txt', content: Buffer.from('a') }, 'thread-file');
    expect(service.shown(address).map(({ text, file }) => file?.name ?? text)).toEqual(['Go on?', 'a.txt']);
    const [press] = await heard(() => service.press('Bo', service.shown(address)[0], 'Yes'));
    expect(press.address).toEqual(address);
  });

  test('says which of its messages a reply answers', async () => {
    const { say, service, channel } = bench();
    const id = await channel.send({ chat: service.groupChat('replies') }, { text: 'Which?' }, 'which');
    const { update } = await say({ from: 'Ada', group: 'replies', text: 'The first', replyTo: id });
    expect(update).toMatchObject({ text: 'The first', replyTo: id, addressed: true });
  });

  test('gives a press with all 64 bytes of its data, and who pressed', async () => {
    const { service, channel, heard, newChat } = bench();
    const [{ from, address }, data] = [newChat(), `a:"<&>é${'x'.repeat(56)}`];
    await channel.send(
      address,
      {
        text: 'Run it?',
        buttons: [
          { label: 'No', data: 'no' },
          { label: 'Yes', data },
        ],
      },
      'run',
    );
    const [message] = service.shown(address);
    const presses = await heard(() => [
      service.redeliver(service.press(from, message, 'Yes')),
      service.press(from, message, 'Yes'),
    ]);
    const sender = { id: service.userId(from), name: from };
    expect(presses).toEqual(Array(3).fill({ kind: 'press', key: expect.any(String), address, sender, data }));
    expect(presses.map(({ key }) => key === presses[0].key)).toEqual([true, true, false]);
  });

  test('hears neither itself nor another bot', async () => {
    const { service, channel, heard, newChat } = bench();
    const { from, address } = newChat();
    const updates = await heard(async () => {
      await channel.send(address, { text: 'Hello' }, 'own');
      service.say({ from: 'robot', group: 'ops', text: 'Beep', mention: true, bot: true });
      service.say({ from, text: 'Last' });
    });
    expect(updates).toMatchObject([{ text: 'Last' }]);
  });

  test('gives every delivery of a message one key, and the same words again another', async () => {
    const { service, heard } = bench();
    const again = { from: 'Ada', text: 'Again' };
    const updates = await heard(() => [
      service.redeliver(service.redeliver(service.say(again))),
      service.say(again),
    ]);
    expect(updates.map(({ key }) => key === updates[0].key)).toEqual([true, true, true, false]);
  });

  test('acknowledges nothing until it is stored', async () => {
    const { service, store, heard } = bench();
    const updates = await heard(async () => {
      store.broken = true;
      for (const text of ['One', 'Two']) service.say({ from: 'Ada', text });
      await until(() => store.refusals >= 2);
      expect(service.pending).toHaveLength(2);
      store.broken = false;
    });
    expect(updates).toMatchObject([{ text: 'One' }, { text: 'Two' }]);
  });

  test('gives an attached file with its caption, and stops at the limit', async () => {
    const { say, channel } = bench();
    const content = Buffer.from(Array.from({ length: 200_000 }, (_, at) => at % 256));
    const { updates } = await say({
      from: 'Ada',
      text: 'Read this',
      file: { name: 'Plan für 2031.pdf', content },
    });
    const messages = updates.filter((update) => update.kind === 'message');
    expect(messages.map(({ text }) => text).join('')).toBe('Read this');
    const files = messages.flatMap((message) => message.files);
    expect(files).toEqual([{ name: 'Plan für 2031.pdf', ref: expect.not.stringMatching(/token|secret/) }]);
    expect(content.equals(await channel.download(files[0], 200_000))).toBe(true);
    expect(await failureOf(channel.download(files[0], 199_999))).toMatchObject({
      message: 'Plan für 2031.pdf is larger than the limit of 199,999 bytes.',
      retry: { permanent: true },
    });
  });
}

export function pullCases(bench: () => Bench): void {
  test('gets what was said while nobody listened', async () => {
    const { service, stop, listen, heard } = bench();
    const updates = await heard(async () => {
      await stop();
      service.say({ from: 'Ada', text: 'While you were out' });
      listen();
    });
    expect(updates).toMatchObject([{ text: 'While you were out' }]);
  });

  test('comes back after an outage of the service', async () => {
    const { service, heard } = bench();
    const updates = await heard(async () => {
      const before = service.requests.length;
      service.down = true;
      service.dropListeners();
      await until(() => service.requests.length > before);
      service.say({ from: 'Ada', text: 'Still there?' });
      service.down = false;
    });
    expect(updates).toMatchObject([{ text: 'Still there?' }]);
  });
}

export function webhookCases(bench: () => Bench): void {
  async function post(call: { headers: Record<string, string>; body: string }) {
    const { service } = bench();
    const response = await fetch(`${service.publicUrl}/channels/${service.name}`, {
      method: 'POST',
      ...call,
    });
    await response.arrayBuffer();
    return response.status;
  }

  test('refuses a call that the service did not sign, or that is too large', async () => {
    const { service, say, heard } = bench();
    const { sent } = await say({ from: 'Ada', text: 'Signed' });
    const { headers, body } = service.callFor(sent.events[0]);
    const proof = Object.keys(headers).find((name) => /signature|secret/.test(name))!;
    const { [proof]: right, ...others } = headers;
    const updates = await heard(async () => {
      expect(await post({ headers: others, body })).toBe(401);
      expect(await post({ headers: { ...others, [proof]: `${right.slice(0, -1)}x` }, body })).toBe(401);
      expect(await post({ headers: others, body: '{"encrypt": [' })).toBe(401);
      expect(await post({ headers, body: ' '.repeat(2 ** 20 + 1) })).toBe(413);
      expect(await post({ headers, body })).toBe(200);
    });
    expect(updates).toHaveLength(1);
  });
}
