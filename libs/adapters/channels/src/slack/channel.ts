import { webApi } from '@slack/bolt';
import { type Channel, ChannelError, type Logger, type Receive } from '#core';
import { aborted, keepRunning, remembered } from '../keep-running.js';
import { cachedNames } from '../names.js';
import { fetchFile, tooLarge } from '../read-limited.js';
import type { SlackSettings } from '../settings.js';
import { webhook } from '../webhook.js';
import { clientOptions, requireSlackHost, says, slackError } from './client.js';
import { answerCall, holdSocket } from './events.js';
import { split, toContent } from './rich-text.js';
import { COMMAND, type Lookups, type Payload, toUpdate } from './updates.js';

/** An edit would otherwise look for names in the notification's text. */
const UNPARSED = { parse: 'none', link_names: false } as const;

export function slackChannel(settings: SlackSettings, logger: Logger): Channel {
  const { token, root, events } = settings;
  const web = new webApi.WebClient(token, clientOptions(root));

  function fail(error: unknown): never {
    throw slackError(error, settings);
  }

  const lookups: Lookups = {
    botId: remembered(async () => (await web.auth.test().catch(fail)).user_id ?? ''),
    nameOf: cachedNames(async (id) => {
      const { user } = await web.users.info({ user: id });
      return user?.profile?.display_name || user?.real_name;
    }),
  };

  const takeFor = (receive: Receive) => async (payload: Payload) => {
    const update = await toUpdate(payload, lookups);
    if (update) await receive(update);
  };

  return {
    name: 'slack',
    // One post a second, and 50 edits a minute.
    pauseMs: () => 1200,
    split,

    async send({ chat: channel, thread: thread_ts }, message) {
      const plain = { ...UNPARSED, mrkdwn: false, unfurl_links: false, unfurl_media: false };
      const { ts = '' } = await web.chat
        .postMessage({ channel, thread_ts, ...toContent(message), ...plain })
        .catch(fail);
      return ts;
    },

    async edit({ chat: channel }, ts, message) {
      await web.chat.update({ channel, ts, ...toContent(message), ...UNPARSED }).catch(fail);
    },

    async sendFile({ chat, thread }, { name, content }) {
      if (content.length === 0) throw new ChannelError('Slack takes no empty file.', { permanent: true });
      const place = thread ? { channel_id: chat, thread_ts: thread } : { channel_id: chat };
      await web.filesUploadV2({ ...place, filename: name, file: Buffer.from(content) }).catch(fail);
    },

    async acknowledge({ chat: channel }, timestamp) {
      if (timestamp.startsWith(COMMAND)) return;
      await web.reactions
        .add({ channel, timestamp, name: 'eyes' })
        .catch((error: unknown) => says(error, 'already_reacted') || fail(error));
    },

    async download({ name, ref }, maxBytes) {
      const { file } = await web.files.info({ file: ref }).catch(fail);
      const address = file?.url_private_download ?? file?.url_private;
      if (!address) throw new ChannelError(`Slack does not give out ${name}.`, { permanent: true });
      requireSlackHost(address, root);
      if ((file?.size ?? 0) > maxBytes) throw tooLarge(name, maxBytes);
      return fetchFile(address, name, maxBytes, { authorization: `Bearer ${token}` }).catch(fail);
    },

    listen: (receive, signal) =>
      keepRunning('slack', logger, signal, async () => {
        // Asked now, so that a wrong token is reported at the start.
        await lookups.botId();
        if (!('appToken' in events)) return aborted(signal);
        await holdSocket(events.appToken, root, takeFor(receive), logger, signal).catch((error: unknown) => {
          throw slackError(error, settings, 'SLACK_APP_TOKEN');
        });
      }),

    ...('signingSecret' in events && {
      webhook: webhook('slack', logger, (body, headers, receive) =>
        answerCall(events.signingSecret, body, headers, takeFor(receive)),
      ),
    }),
  };
}
