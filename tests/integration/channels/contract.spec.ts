import { afterAll, beforeAll, describe } from '@jest/globals';
import { Feishu } from '../../chat-services/feishu.js';
import { Slack } from '../../chat-services/slack.js';
import { Telegram } from '../../chat-services/telegram.js';
import { type Bench, startBench } from './bench.js';
import { pullCases, receivingCases, webhookCases } from './receiving-cases.js';
import { sendingCases } from './sending-cases.js';

describe.each([
  ['Telegram by polling', Telegram, 'pull'],
  ['Telegram by webhook', Telegram, 'webhook'],
  ['Slack in Socket Mode', Slack, 'pull'],
  ['Slack by events over HTTP', Slack, 'webhook'],
  ['Feishu on a long connection', Feishu, 'pull'],
  ['Feishu by events over HTTP', Feishu, 'webhook'],
] as const)('%s', (_, Service, mode) => {
  let bench: Bench;
  beforeAll(async () => void (bench = await startBench(new Service(mode))));
  afterAll(() => bench.close());

  receivingCases(() => bench);
  (mode === 'pull' ? pullCases : webhookCases)(() => bench);
  sendingCases(() => bench);
});
