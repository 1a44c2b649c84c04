import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { ChannelError } from '#core';
import { type Bench, failureOf } from './bench.js';

const PINGS = [
  '@all @here @channel @everyone @ada_lovelace (@ada) **@**ada @**ada** &#64;ada _x_@ada @@ada',
  '<!channel> <!here|here> <!subteam^S1> <@U101> &lt;!channel&gt; `<!channel>`',
  '<at id=all></at> <at user_id="all">all</at> <AT id=all></AT> `<at id=all></at>` <person id="ou_1"></person>',
  '[Ada](tg://user?id=101) <tg://user?id=101> <a href="tg://user?id=101">Ada</a> [@ada](http://localhost/) http://localhost/@ada',
  '````\n```\n<at id=all></at> <!channel> @ada\n````',
  '| @ada |\n| - |\n| <at id=all></at> <!channel> |',
  '@ada '.repeat(300),
];
const LITERAL = [
  'a < b && c > d',
  '</b></pre><b>',
  '2 * 3 * 4, snake_case_name, ~5',
  '**open `tick [x](',
  '&nosuch; :smile: $1 {x} #1 a|b',
  '#',
  '[note]: kept',
];
const LONG = {
  prose: Array.from({ length: 900 }, (_, at) => `Sentence ${at} is here.${at % 9 ? ' ' : '\n\n'}`).join(''),
  'one word': 'x'.repeat(9000),
  'what must be escaped': '<&>'.repeat(3000),
  emoji: '👨‍👩‍👧'.repeat(1200),
  Chinese: '这是一个很长的句子。'.repeat(1300),
};

export function sendingCases(bench: () => Bench): void {
  let keys = 0;
  const buttons = Array.from({ length: 10 }, (_, at) => ({
    label: `${at} ${'选'.repeat(200)}`,
    data: String(at).repeat(64),
  }));

  /** Each part goes to a chat of its own, to stay under the rate limit. */
  async function show(text: string, withButtons = false) {
    const { channel, service, newChat } = bench();
    const before = service.refused.length;
    const shown = await Promise.all(
      channel.split(text).map(async (part) => {
        const { address } = newChat();
        await channel.send(address, { text: part, ...(withButtons && { buttons }) }, `key${++keys}`);
        return service.shown(address)[0];
      }),
    );
    expect(service.refused.slice(before)).toEqual([]);
    return shown;
  }

  test('shows which site a link opens, whatever its words say', async () => {
    const [{ text }] = await show(
      '[https://bank.example/login](https://other.example/login), [**my** bank](https://bank.example@other.example), ' +
        '![bank](https://other.example/a.png), https://example.com/plain',
    );
    expect(text).toBe(
      'https://bank.example/login (other.example), my bank (other.example), bank (other.example), https://example.com/plain',
    );
  });

  test('shows Markdown as formatting', async () => {
    const [{ text, styles, unfurls }] = await show(
      '# Result\n\nIt is **done**, *nearly* ~~late~~: run `npm test`, see [the page](https://example.com/a?b=1&c=2).\n\n' +
        '- one\n  - inner\n- two\n\n3. third\n\n> quoted\n\n```js\nif (a < b) go("**");\n```\n\n| Name | N |\n| - | - |\n| **a** | 10 |',
    );
    expect(text.replace(/\n+/g, '\n').replaceAll('\u00a0', ' ')).toBe(
      'Result\nIt is done, nearly late: run npm test, see the page (example.com).\n• one\n   • inner\n• two\n3. third\nquoted\nif (a < b) go("**");\nName | N\na    | 10',
    );
    const expected = [
      'bold:Result',
      'bold:done',
      'italic:nearly',
      'strike:late',
      'code:npm test',
      'quote:quoted',
    ];
    expect(styles).toEqual(
      expect.arrayContaining([...expected, 'link:https://example.com/a?b=1&c=2', 'pre:if (a < b) go("**");']),
    );
    expect(unfurls).toBe(false);
  });

  test.each(LITERAL)('shows %s as written', async (text) => {
    expect(await show(text)).toMatchObject([{ text, styles: [] }]);
  });

  test.each(PINGS.map((text) => [text.slice(0, 24), text]))('pings nobody with %j', async (_, text) => {
    const shown = await show(text);
    expect(shown[0].text).toMatch(/ada|channel|all/);
    expect(shown.flatMap(({ pings }) => pings)).toEqual([]);
  });

  test.each(Object.entries(LONG))(
    'cuts %s into parts that fit with buttons, and loses nothing',
    async (_, text) => {
      const shown = await show(text, true);
      expect(shown.length).toBeGreaterThan(1);
      expect(
        shown
          .map((part) => part.text)
          .join('')
          .replace(/\s/g, ''),
      ).toBe(text.replace(/\s/g, ''));
      expect(shown.filter((part) => /^\u200d|\u200d$|\ufffd/.test(part.text))).toEqual([]);
    },
  );

  test('keeps code as code across a cut', async () => {
    const code = Array.from({ length: 700 }, (_, at) => `  const __a${at}__ = b * c * d;`).join('\n');
    const shown = await show(`Before\n\n\`\`\`js\n${code}\n\`\`\`\n\n**After**`);
    const styles = shown.flatMap((part) => part.styles);
    expect(
      styles
        .filter((style) => style.startsWith('pre:'))
        .map((style) => style.slice(4))
        .join('\n'),
    ).toBe(code);
    expect(styles.at(-1)).toBe('bold:After');
  });

  test('edits in place, drops the buttons, and takes an edit that changes nothing', async () => {
    const { channel, service, newChat } = bench();
    const { address } = newChat();
    const id = await channel.send(
      address,
      { text: 'Working', buttons: [{ label: 'Stop', data: 'stop' }] },
      'edited',
    );
    expect(service.shown(address)).toMatchObject([{ id, buttons: [{ label: 'Stop' }] }]);
    await channel.edit(address, id, { text: 'Done @channel <!here>' });
    await channel.edit(address, id, { text: 'Done @channel <!here>' });
    expect(service.shown(address)).toMatchObject([
      { id, text: 'Done @channel <!here>', buttons: [], pings: [] },
    ]);
    expect((await failureOf(channel.edit(address, '1', { text: 'Gone' }))).retry.permanent).toBe(true);
  });

  test('sends a file whole, under its name', async () => {
    const { channel, service, newChat } = bench();
    const [{ address }, content] = [newChat(), Uint8Array.from({ length: 70_000 }, (_, at) => at % 256)];
    await channel.sendFile(address, { name: '报告 für 2031.pdf', content }, 'file');
    await channel.sendFile(address, { name: 'a";\r\nb.txt', content }, 'odd-name');
    const files = service.shown(address).map(({ file }) => file!);
    expect(files.map(({ name }) => name)).toEqual([
      '报告 für 2031.pdf',
      expect.stringMatching(/^a.*b\.txt$/s),
    ]);
    expect(files.map((file) => file.content.equals(content))).toEqual([true, true]);
    const empty = await failureOf(
      channel.sendFile(address, { name: 'empty.txt', content: new Uint8Array() }, 'empty'),
    );
    expect(empty.retry.permanent).toBe(true);
  });

  test('makes one try when over the rate limit, says how long to wait, and then keeps under it', async () => {
    const { channel, service, newChat } = bench();
    const [{ address }, before] = [newChat(), service.refused.length];
    service.exhaust(address.chat);
    const { retry } = await failureOf(channel.send(address, { text: 'Now' }, 'limited'));
    expect(retry.afterMs).toBe(1000);
    expect(retry.permanent).toBeFalsy();
    await sleep(retry.afterMs! + 10);
    for (const text of ['One', 'Two', 'Three']) {
      await channel.send(address, { text }, text);
      await sleep(channel.pauseMs(address));
    }
    expect(service.refused.slice(before)).toHaveLength(1);
    expect(service.shown(address).map(({ text }) => text)).toEqual(['One', 'Two', 'Three']);
  });

  test('tells a refusal from an outage and from a wrong token, and never quotes a secret', async () => {
    const { channel, service, newChat, another, logs } = bench();
    const { address } = newChat();
    const names = Object.keys(service.env);
    const [token, root] = [/BOT_TOKEN|APP_SECRET/, /API_ROOT/].map((kind) =>
      names.find((name) => kind.test(name))!,
    );
    const send = (by = channel, to = address) => failureOf(by.send(to, { text: 'Hello' }, 'fails'));
    const unknown = await send(channel, { chat: '9' });
    const wrong = await send(await another({ [token]: `${service.env[token]}x` }));
    const lost = await send(await another({ [root]: service.publicUrl }));
    service.down = true;
    const down = await send().finally(() => (service.down = false));
    const errors = [unknown, wrong, lost, down];
    expect(errors.map((error) => error instanceof ChannelError)).toEqual([true, true, true, true]);
    expect([unknown, wrong, down].map(({ retry }) => retry.permanent ?? false)).toEqual([true, false, false]);
    expect(wrong.message).toContain(token);
    expect([...errors.map(({ stack, message }) => `${stack}${message}`), ...logs].join()).not.toMatch(
      /mock-\w+-(token|secret|key)/,
    );
  });
}
