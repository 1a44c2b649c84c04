import type { Channel, Logger } from '#core';
import { feishuSettings, slackSettings, telegramSettings } from './settings.js';

/** The channels that `env` sets up. It throws for settings that are half given, and calls no service. */
export async function createChannels(env: NodeJS.ProcessEnv, logger: Logger): Promise<Channel[]> {
  const [telegram, slack, feishu] = [telegramSettings(env), slackSettings(env), feishuSettings(env)];
  const channels: Channel[] = [];
  if (telegram) channels.push((await import('./telegram/channel.js')).telegramChannel(telegram, logger));
  if (slack) channels.push((await import('./slack/channel.js')).slackChannel(slack, logger));
  if (feishu) channels.push((await import('./feishu/channel.js')).feishuChannel(feishu, logger));
  return channels;
}
