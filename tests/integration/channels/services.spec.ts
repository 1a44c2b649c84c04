import { afterEach, describe, expect, test } from '@jest/globals';
import type { ChatService } from '../../chat-services/chat-service.js';
import { Feishu } from '../../chat-services/feishu.js';
import { Slack } from '../../chat-services/slack.js';
import { Telegram } from '../../chat-services/telegram.js';
import { type Bench, failureOf, startBench, until } from './bench.js';

let open: Bench;
afterEach(() => open.close());
const on = async <Service extends ChatService>(service: Service) =>
  (open = await startBench(service)) as Bench<Service>;

const call = (service: ChatService, request: object) =>
  fetch(`${service.publicUrl}/channels/${service.name}`, { method: 'POST', ...request });

describe('Telegram', () => {
  test('reports a second poller, and goes on once that has left', async () => {
    const { another, logs, say } = await on(new Telegram('pull'));
    const rival = new AbortController();
    const polling = (await another()).listen(async () => {}, rival.signal);
    await until(() => logs.some((line) => line.includes('409: Conflict')));
    rival.abort();
    await polling;
    expect((await say({ from: 'Ada', text: 'Alone' })).update.text).toBe('Alone');
  });

  test('gets an update whose id restarted lower', async () => {
    const { service, say } = await on(new Telegram('pull'));
    await say({ from: 'Ada', text: 'Before the quiet week' });
    service.updateId = 7;
    expect((await say({ from: 'Ada', text: 'After it' })).updates).toMatchObject([{ text: 'After it' }]);
  });

  test('polls after a webhook was set, and keeps what was waiting', async () => {
    const { service, another, say, stop, store } = await on(new Telegram('webhook'));
    await say({ from: 'Ada', text: 'By webhook' });
    await stop();
    store.broken = true;
    service.say({ from: 'Ada', text: 'Waiting' });
    const [polled, polling] = [[] as object[], new AbortController()];
    const poller = await another({ TELEGRAM_WEBHOOK_SECRET: '' });
    void poller.listen(async (update) => void polled.push(update), polling.signal);
    await until(() => polled.length).finally(() => polling.abort());
    expect(polled).toMatchObject([{ text: 'Waiting' }]);
  });

  test('sends the text as typed when the HTML is refused, and still pings nobody', async () => {
    const { service, channel, newChat } = await on(new Telegram('pull'));
    const { address } = newChat();
    service.refusesHtml = true;
    await channel.send(address, { text: '**Hello** @ada', buttons: [{ label: 'Hi', data: 'hi' }] }, 'plain');
    expect(service.shown(address)).toMatchObject([
      { text: '**Hello** @ada', pings: [], buttons: [{ label: 'Hi' }] },
    ]);
  });

  test("stops a button's spinner, and leaves another bot's command alone", async () => {
    const { service, channel, newChat, say } = await on(new Telegram('pull'));
    const { from, address } = newChat();
    await channel.send(address, { text: 'Go?', buttons: [{ label: 'Go', data: 'go' }] }, 'go');
    service.press(from, service.shown(address)[0], 'Go');
    await until(() => service.answeredPresses.length === 1);
    const text = '/team@other_bot ask @musterlog_bot2';
    expect((await say({ from, group: 'ops', text })).update).toMatchObject({ text, addressed: false });
  });
});

describe('Slack', () => {
  test('opens a thread for a mention in a channel, and none in a private chat', async () => {
    const { say } = await on(new Slack('pull'));
    const { sent, updates } = await say({ from: 'Ada', group: 'ops', text: 'Hello', mention: true });
    expect(updates.map(({ address }) => address.thread)).toEqual([sent.id, sent.id]);
    expect((await say({ from: 'Ada', text: 'Hello', mention: true })).update.address.thread).toBeUndefined();
  });

  test.each(['pull', 'webhook'] as const)('takes /team as a slash command (%s)', async (mode) => {
    const { service, heard, channel } = await on(new Slack(mode));
    const [update] = await heard(() => service.command('Ada', '/team', 'R&D'));
    expect(update).toMatchObject({
      kind: 'message',
      text: '/team R&D',
      addressed: true,
      sender: { name: 'Ada' },
    });
    await channel.acknowledge(update.address, (update as { id: string }).id);
    expect(service.refused).toEqual([]);
  });

  test('opens a new socket when Slack asks for one', async () => {
    const { service, say } = await on(new Slack('pull'));
    await say({ from: 'Ada', text: 'First' });
    service.refreshSockets();
    await until(() => service.requests.filter((url) => url.endsWith('connections.open')).length === 2);
    expect((await say({ from: 'Ada', text: 'Second' })).update.text).toBe('Second');
  });

  test('answers the check of its address, and refuses a call that is six minutes old', async () => {
    const { service } = await on(new Slack('webhook'));
    const check = { type: 'url_verification', challenge: 'abc' };
    expect(await (await call(service, service.callFor(check))).json()).toEqual({ challenge: 'abc' });
    expect((await call(service, service.callFor(check, Date.now() - 360_000))).status).toBe(401);
  });

  test('sends no token to the host of a file that is only linked', async () => {
    const { service, say, channel } = await on(new Slack('pull'));
    const elsewhere = await new Slack('pull').start();
    service.external.set('plan.doc', `${elsewhere.url}/files/plan`);
    const { update } = await say({ from: 'Ada', text: '', file: { name: 'plan.doc', content: 'x' } });
    const failure = await failureOf(channel.download(update.files[0], 1000)).finally(() => elsewhere.close());
    expect(failure).toMatchObject({
      message: expect.stringContaining('not in Slack'),
      retry: { permanent: true },
    });
    expect(elsewhere.requests).toEqual([]);
  });
});

describe('Feishu', () => {
  test('shows a message once, however often it is sent with its key', async () => {
    const { service, channel, newChat } = await on(new Feishu('pull'));
    const [{ address }, key] = [newChat(), 'k'.repeat(200)];
    const ids = [
      await channel.send(address, { text: 'Once' }, key),
      await channel.send(address, { text: 'Once' }, key),
    ];
    expect(service.shown(address).map(({ id }) => [id, id])).toEqual([ids]);
  });

  test('gets a new token after one is revoked', async () => {
    const { service, channel, newChat, say } = await on(new Feishu('pull'));
    const { from, address } = newChat();
    await say({ from, text: 'Hello' });
    service.token = 't-another';
    expect((await failureOf(channel.send(address, { text: 'Again' }, 'again'))).retry.permanent).toBe(false);
    await channel.send(address, { text: 'Again' }, 'again');
    expect(service.shown(address)).toHaveLength(1);
  });

  test('reads a rich message, with its links, names and pictures', async () => {
    const { service, say, heard } = await on(new Feishu('pull'));
    const { sent } = await say({ from: 'Ada', group: 'ops', text: 'Plain', mention: true });
    const { message } = (sent.events[0] as { event: { message: { mentions: object[] } } }).event;
    const content = [
      [
        { tag: 'at', user_id: '@_user_1' },
        { tag: 'text', text: ' Ask ' },
        { tag: 'at', user_id: '@_user_2' },
      ],
      [
        { tag: 'a', text: 'the plan', href: 'https://example.com/' },
        { tag: 'img', image_key: 'img_12345678' },
      ],
    ];
    message.mentions.push({ key: '@_user_2', id: { open_id: 'ou_2' }, name: 'Bo' });
    Object.assign(message, { message_type: 'post', content: JSON.stringify({ title: 'Today', content }) });
    expect(await heard(() => service.redeliver(sent))).toMatchObject([
      { text: 'Today\nAsk @Bo\nthe plan (https://example.com/)', files: [{ name: 'image-12345678.png' }] },
    ]);
  });

  test('answers the check of its address, takes a last retry, and refuses an event from yesterday', async () => {
    const { service, say } = await on(new Feishu('webhook'));
    const check = {
      type: 'url_verification',
      challenge: 'abc',
      token: service.env.FEISHU_VERIFICATION_TOKEN,
    };
    expect(await (await call(service, service.callFor(check))).json()).toEqual({ challenge: 'abc' });
    expect((await call(service, service.callFor({ ...check, token: 'other' }))).status).toBe(401);
    expect((await call(service, { body: JSON.stringify(check) })).status).toBe(401);
    const [event] = (await say({ from: 'Ada', text: 'Old' })).sent.events;
    expect((await call(service, service.callFor(event, Date.now() - 7.2 * 3_600_000))).status).toBe(200);
    expect((await call(service, service.callFor(event, Date.now() - 24 * 3_600_000))).status).toBe(401);
  });
});
