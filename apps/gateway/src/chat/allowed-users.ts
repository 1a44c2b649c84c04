import type { ChannelName } from '#core';
import { chatUserId } from '#domain';

/** Such as `telegram:4711`, from TELEGRAM_ALLOWED_USERS. A name can be taken by anyone, so only ids count. */
export function allowedBySetting(channel: ChannelName, env: NodeJS.ProcessEnv): string[] {
  const setting = `${channel.toUpperCase()}_ALLOWED_USERS`;
  const ids = (env[setting] ?? '').split(/[\s,;，"'[\]]+/).filter(Boolean);
  const bad = ids.find((id) => !(channel === 'telegram' ? /^\d+$/ : /^[\w-]+$/).test(id));
  if (bad !== undefined)
    throw new Error(
      `${setting}: "${bad}" is not a user's id. List ids, with commas between them; the bot tells a stranger theirs.`,
    );
  return ids.map((id) => chatUserId(channel, id));
}
