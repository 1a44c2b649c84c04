import type { Channel, Logger } from '#core';
import { telegramSettings } from './settings.js';

/** The channels that `env` sets up. It throws for settings that are half given, and calls no service. */
export async function createChannels(env: NodeJS.ProcessEnv, logger: Logger): Promise<Channel[]> {
  const telegram = telegramSettings(env);
  const channels: Channel[] = [];
  if (telegram) channels.push((await import('./telegram/channel.js')).telegramChannel(telegram, logger));
  return channels;
}
