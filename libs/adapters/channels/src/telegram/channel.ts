import { Api, GrammyError, HttpError, InputFile } from 'grammy';
import type { InlineKeyboardMarkup, MessageEntity, Update } from 'grammy/types';
import {
  type Channel,
  ChannelError,
  type ChatAddress,
  type ChatMessage,
  type Logger,
  type Receive,
} from '#core';
import { aborted, keepRunning, remembered } from '../keep-running.js';
import { fetchFile, isPermanent, tooLarge } from '../read-limited.js';
import { isSecret, withoutSecrets } from '../secrets.js';
import type { TelegramSettings } from '../settings.js';
import { shorten } from '../text/split.js';
import { jsonObject, MALFORMED, UNSIGNED, webhook } from '../webhook.js';
import { split, toHtml } from './html.js';
import { toUpdate } from './updates.js';

const POLL_SECONDS = 25;
const WANTED = ['message', 'callback_query'] as const;

/** grammY names a polyfill's type, and takes the real one. */
type SdkSignal = Parameters<Api['getMe']>[0];
interface Markup {
  parse_mode?: 'HTML';
  entities?: MessageEntity[];
  link_preview_options: { is_disabled: true };
  reply_markup: InlineKeyboardMarkup;
}

const topic = ({ thread }: ChatAddress) => (thread ? { message_thread_id: Number(thread) } : {});
const says = (error: unknown, words: RegExp): boolean =>
  error instanceof GrammyError && words.test(error.description);

/** Should Telegram refuse the HTML, the text goes as typed, in one block where no name is looked for. */
async function formatted<Result>(
  { text, buttons = [] }: ChatMessage,
  call: (text: string, markup: Markup) => Promise<Result>,
): Promise<Result> {
  const inline_keyboard = buttons.map(({ label, data }) => [
    { text: shorten(label, 64), callback_data: data },
  ]);
  const markup: Markup = { link_preview_options: { is_disabled: true }, reply_markup: { inline_keyboard } };
  try {
    return await call(toHtml(text), { ...markup, parse_mode: 'HTML' });
  } catch (error) {
    if (!says(error, /entit(y|ies)/i)) throw error;
    return call(text, { ...markup, entities: [{ type: 'pre', offset: 0, length: text.length }] });
  }
}

export function telegramChannel({ token, root, webhook: hook }: TelegramSettings, logger: Logger): Channel {
  const api = new Api(token, { apiRoot: root, timeoutSeconds: 60, baseFetchConfig: { redirect: 'manual' } });

  function fail(error: unknown): never {
    if (error instanceof ChannelError) throw error;
    if (error instanceof GrammyError) {
      const { error_code: status, description, parameters } = error;
      const advice = status === 401 ? ' Check TELEGRAM_BOT_TOKEN.' : '';
      throw new ChannelError(withoutSecrets(`Telegram answered ${status}: ${description}.${advice}`, token), {
        permanent: isPermanent(status),
        ...(parameters.retry_after !== undefined && { afterMs: parameters.retry_after * 1000 }),
      });
    }
    const { message } = (error instanceof HttpError ? error.error : error) as Error;
    throw new ChannelError(withoutSecrets(`Telegram did not answer: ${message}`, token));
  }

  const bot = remembered(() => api.getMe().catch(fail));

  async function take(given: Update, receive: Receive): Promise<void> {
    const update = toUpdate(given, await bot());
    if (update) await receive(update);
    // This only stops the button's spinner, and is refused for an old press.
    if (given.callback_query) api.answerCallbackQuery(given.callback_query.id).catch(() => undefined);
  }

  function poll(receive: Receive, signal: AbortSignal): Promise<void> {
    const stop = signal as unknown as SdkSignal;
    const leaveWebhook = remembered(() => api.deleteWebhook({}, stop).catch(fail));
    let offset: number | undefined;
    return keepRunning('telegram', logger, signal, async () => {
      await leaveWebhook();
      const asked = { offset, timeout: POLL_SECONDS, allowed_updates: WANTED };
      const updates = await api.getUpdates(asked, stop).catch(fail);
      // All below the offset is now confirmed. Kept any longer, it would swallow ids that restart lower.
      offset = undefined;
      for (const update of updates) {
        await take(update, receive);
        offset = update.update_id + 1;
      }
    });
  }

  return {
    name: 'telegram',
    // A group's id is negative, and it takes 20 messages a minute.
    pauseMs: ({ chat }) => (chat.startsWith('-') ? 3000 : 1000),
    split,

    async send(address, message) {
      const sent = await formatted(message, (text, markup) =>
        api.sendMessage(address.chat, text, { ...markup, ...topic(address) }),
      ).catch(fail);
      return String(sent.message_id);
    },

    async edit({ chat }, id, message) {
      await formatted(message, (text, markup) => api.editMessageText(chat, Number(id), text, markup)).catch(
        (error: unknown) => says(error, /message is not modified/) || fail(error),
      );
    },

    async sendFile(address, { name, content }) {
      // grammY writes the name into a header, unquoted.
      const file = new InputFile(content, name.replace(/[\p{Cc}";\\/]/gu, '_'));
      await api.sendDocument(address.chat, file, topic(address)).catch(fail);
    },

    async acknowledge({ chat }, id) {
      await api.setMessageReaction(chat, Number(id), [{ type: 'emoji', emoji: '👀' }]).catch(fail);
    },

    async download({ name, ref }, maxBytes) {
      const { file_path = '', file_size = 0 } = await api.getFile(ref).catch(fail);
      if (file_size > maxBytes) throw tooLarge(name, maxBytes);
      return fetchFile(`${root}/file/bot${token}/${file_path}`, name, maxBytes).catch(fail);
    },

    listen(receive, signal) {
      if (!hook) return poll(receive, signal);
      // One connection keeps a chat's messages in order.
      const options = { secret_token: hook.secret, allowed_updates: WANTED, max_connections: 1 };
      return keepRunning('telegram', logger, signal, async () => {
        await api.setWebhook(hook.url, options, signal as unknown as SdkSignal).catch(fail);
        await aborted(signal);
      });
    },

    ...(hook && {
      webhook: webhook('telegram', logger, async (body, headers, receive) => {
        if (!isSecret(headers['x-telegram-bot-api-secret-token'], hook.secret)) return UNSIGNED;
        const update = jsonObject(body);
        if (!update) return MALFORMED;
        await take(update as unknown as Update, receive);
        return { status: 200 };
      }),
    }),
  };
}
