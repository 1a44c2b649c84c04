type Env = NodeJS.ProcessEnv;

export interface TelegramSettings {
  token: string;
  root: string;
  /** Without it, updates are polled. */
  webhook?: { url: string; secret: string };
}

export interface SlackSettings {
  token: string;
  root: string;
  events: { appToken: string } | { signingSecret: string };
}

export interface FeishuSettings {
  appId: string;
  appSecret: string;
  root: string;
  /** Without it, events come over a long connection. */
  webhook?: { encryptKey: string; verificationToken: string };
}

const given = (env: Env, name: string): string | undefined => env[name]?.trim() || undefined;

/** Whether any of the settings is given, and so the required ones must be. */
function anyOf(env: Env, required: string[], optional: string[] = []): boolean {
  const present = [...required, ...optional].find((name) => given(env, name));
  const missing = required.filter((name) => !given(env, name));
  if (present && missing.length > 0)
    throw new Error(`${present} is set, so ${missing.join(' and ')} must be too.`);
  return present !== undefined;
}

/** The value may be a secret, so the message leaves it out. */
function shaped(env: Env, name: string, shape = /^\S+$/, expected = 'one word'): string {
  const value = given(env, name) ?? '';
  if (!shape.test(value)) throw new Error(`${name} must be ${expected}.`);
  return value;
}

function address(env: Env, name: string, otherwise = ''): string {
  const value = given(env, name) ?? otherwise;
  if (!/^https?:\/\/[^?#@]+$/.test(value) || !URL.canParse(value)) {
    throw new Error(`${name} must be an address that starts with https:// or http://.`);
  }
  return value.replace(/\/+$/, '');
}

export function telegramSettings(env: Env): TelegramSettings | undefined {
  if (!anyOf(env, ['TELEGRAM_BOT_TOKEN'], ['TELEGRAM_WEBHOOK_SECRET'])) return undefined;
  const settings = {
    token: shaped(
      env,
      'TELEGRAM_BOT_TOKEN',
      /^\d+:[\w-]+$/,
      'the token from BotFather, such as 123456:ABC-def',
    ),
    root: address(env, 'TELEGRAM_API_ROOT', 'https://api.telegram.org'),
  };
  if (!given(env, 'TELEGRAM_WEBHOOK_SECRET')) return settings;
  anyOf(env, ['TELEGRAM_WEBHOOK_SECRET', 'MUSTERLOG_PUBLIC_URL']);
  const secret = shaped(
    env,
    'TELEGRAM_WEBHOOK_SECRET',
    /^[\w-]{1,256}$/,
    'at most 256 letters, digits, _ and -',
  );
  return {
    ...settings,
    webhook: { url: `${address(env, 'MUSTERLOG_PUBLIC_URL')}/channels/telegram`, secret },
  };
}

export function slackSettings(env: Env): SlackSettings | undefined {
  if (!anyOf(env, ['SLACK_BOT_TOKEN'], ['SLACK_APP_TOKEN', 'SLACK_SIGNING_SECRET'])) return undefined;
  const token = shaped(env, 'SLACK_BOT_TOKEN', /^xoxb-[\w-]+$/, 'a bot token, which starts with xoxb-');
  const root = address(env, 'SLACK_API_ROOT', 'https://slack.com/api');
  if (given(env, 'SLACK_APP_TOKEN')) {
    const appToken = shaped(
      env,
      'SLACK_APP_TOKEN',
      /^xapp-[\w-]+$/,
      'an app-level token, which starts with xapp-',
    );
    return { token, root, events: { appToken } };
  }
  if (given(env, 'SLACK_SIGNING_SECRET')) {
    return { token, root, events: { signingSecret: shaped(env, 'SLACK_SIGNING_SECRET') } };
  }
  throw new Error(
    'SLACK_BOT_TOKEN is set, so SLACK_APP_TOKEN (for Socket Mode) or SLACK_SIGNING_SECRET (for events over HTTP) must be too.',
  );
}

export function feishuSettings(env: Env): FeishuSettings | undefined {
  const forWebhook = ['FEISHU_ENCRYPT_KEY', 'FEISHU_VERIFICATION_TOKEN'];
  if (!anyOf(env, ['FEISHU_APP_ID', 'FEISHU_APP_SECRET'], forWebhook)) return undefined;
  const settings = {
    appId: shaped(env, 'FEISHU_APP_ID', /^cli_[\da-fA-F]{16}$/, "the app's id, such as cli_a1b2c3d4e5f60718"),
    appSecret: shaped(env, 'FEISHU_APP_SECRET'),
    root: address(env, 'FEISHU_API_ROOT', 'https://open.feishu.cn'),
  };
  // Feishu signs its calls only when there is an encrypt key.
  if (!anyOf(env, forWebhook)) return settings;
  const encryptKey = shaped(env, 'FEISHU_ENCRYPT_KEY');
  return {
    ...settings,
    webhook: { encryptKey, verificationToken: shaped(env, 'FEISHU_VERIFICATION_TOKEN') },
  };
}
