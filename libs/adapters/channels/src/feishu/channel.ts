import { createHash } from 'node:crypto';
import { EventDispatcher } from '@larksuiteoapi/node-sdk';
import pLimit from 'p-limit';
import {
  type Channel,
  ChannelError,
  type ChatAddress,
  type ChatUpdate,
  type Logger,
  type Receive,
} from '#core';
import { aborted, keepRunning, remembered } from '../keep-running.js';
import { cachedNames } from '../names.js';
import { readLimited } from '../read-limited.js';
import type { FeishuSettings } from '../settings.js';
import { webhook } from '../webhook.js';
import { split, toCard } from './card.js';
import { connect, quiet } from './client.js';
import { answerCall, holdConnection } from './events.js';
import { fromMessage, fromPress, type Lookups, type PressEvent } from './updates.js';

export function feishuChannel(settings: FeishuSettings, logger: Logger): Channel {
  const { client, checked } = connect(settings);
  const { message: messages, messageReaction, messageResource, file: files } = client.im.v1;
  const { webhook: hook } = settings;
  const inTurn = pLimit(1);

  const lookups: Lookups = {
    botId: remembered(async () => {
      const asked = client.request<{ bot: { open_id: string } }>({
        method: 'GET',
        url: '/open-apis/bot/v3/info',
      });
      return (await checked(asked)).bot.open_id;
    }),
    nameOf: cachedNames(async (user_id) => {
      const { data } = await client.contact.v3.user.get({
        path: { user_id },
        params: { user_id_type: 'open_id' },
      });
      return data?.user?.name;
    }),
    async isOurs(message_id) {
      try {
        const { data } = await checked(messages.get({ path: { message_id } }));
        return data?.items?.[0]?.sender?.id === settings.appId;
      } catch (error) {
        if ((error as ChannelError).retry.permanent) return false;
        throw error;
      }
    },
  };

  function dispatcherFor(receive: Receive): EventDispatcher {
    const take = (read: () => Promise<ChatUpdate | undefined>): Promise<object> =>
      inTurn(async () => {
        const update = await read();
        if (update) await receive(update);
        return {};
      });
    return new EventDispatcher({ logger: quiet }).register({
      'im.message.receive_v1': (event) => take(() => fromMessage(event, lookups)),
      'card.action.trigger': (event: PressEvent) => take(() => fromPress(event, lookups)),
    });
  }

  /** For an hour, Feishu drops a message with a uuid that it has seen. */
  async function post(
    { chat, thread }: ChatAddress,
    msg_type: string,
    content: string,
    key: string,
  ): Promise<string> {
    const data = {
      msg_type,
      content,
      uuid: createHash('sha256').update(`${chat} ${key}`).digest('hex').slice(0, 40),
    };
    const sent = await checked(
      thread
        ? messages.reply({ path: { message_id: thread }, data: { ...data, reply_in_thread: true } })
        : messages.create({ params: { receive_id_type: 'chat_id' }, data: { ...data, receive_id: chat } }),
    );
    if (!sent.data?.message_id) throw new ChannelError('Feishu did not name the message.');
    return sent.data.message_id;
  }

  return {
    name: 'feishu',
    // Five a second, which all the bots in a group share.
    pauseMs: () => 300,
    split,
    send: (address, message, key) => post(address, 'interactive', toCard(message, address), key),

    async edit(address, message_id, message) {
      await checked(messages.patch({ path: { message_id }, data: { content: toCard(message, address) } }));
    },

    async sendFile(address, { name, content }, key) {
      const data = { file_type: 'stream' as const, file_name: name, file: Buffer.from(content) };
      const kept = await checked(files.create({ data }));
      if (!kept?.file_key) throw new ChannelError(`Feishu did not take ${name}.`, { permanent: true });
      await post(address, 'file', JSON.stringify({ file_key: kept.file_key }), key);
    },

    async acknowledge(_, message_id) {
      await checked(
        messageReaction.create({ path: { message_id }, data: { reaction_type: { emoji_type: 'OnIt' } } }),
      );
    },

    async download({ name, ref }, maxBytes) {
      const [message_id = '', type = '', file_key = ''] = ref.split(' ');
      const resource = await checked(
        messageResource.get({ path: { message_id, file_key }, params: { type } }),
      );
      return checked(readLimited(resource.getReadableStream(), name, maxBytes));
    },

    listen: (receive, signal) =>
      keepRunning('feishu', logger, signal, async () => {
        // Asked now, so that a wrong secret is reported at the start.
        await lookups.botId();
        await (hook ? aborted(signal) : holdConnection(settings, dispatcherFor(receive), logger, signal));
      }),

    ...(hook && {
      webhook: webhook('feishu', logger, (body, headers, receive) =>
        answerCall(hook, body, headers, dispatcherFor(receive)),
      ),
    }),
  };
}
