import { setTimeout as delay } from 'node:timers/promises';
import {
  accepted,
  ChannelError,
  ENGINE,
  MAX_DOCUMENT_BYTES,
  type Aggregates,
  type Blobs,
  type Channel,
} from '#core';
import { conversationRef, isFetching, Refusal, saidIn, type AttachedFile, type Conversation } from '#domain';
import { checkAttachment } from '../desk/attachments.controller.js';

const TRIES = 3;

async function download(channel: Channel, name: string, ref: string): Promise<Uint8Array> {
  for (let tries = 1; ; tries += 1) {
    try {
      return await channel.download({ name, ref }, MAX_DOCUMENT_BYTES);
    } catch (error) {
      if (!(error instanceof ChannelError) || error.retry.permanent || tries === TRIES) throw error;
      await delay(error.retry.afterMs ?? 1000 * tries);
    }
  }
}

/** Copies files from the chat service. Their messages were stored before, and wait for this. */
export async function fetchAttachments(
  conversation: Conversation,
  channel: Channel,
  { aggregates, blobs }: { aggregates: Aggregates; blobs: Blobs },
): Promise<void> {
  const { id, waiting } = conversation;
  const fetchFile = async ({ ref = '', ...file }: AttachedFile): Promise<AttachedFile> => {
    try {
      checkAttachment(file.name);
      const content = await download(channel, file.name, ref);
      return { ...file, blob: await blobs.put(id, content), bytes: content.length };
    } catch (error) {
      if (error instanceof ChannelError || error instanceof Refusal)
        return { ...file, problem: error.message };
      throw error;
    }
  };
  for (const entry of [...waiting.engine, ...waiting.lead]
    .map((number) => saidIn(conversation, number))
    .filter(isFetching)) {
    const files: AttachedFile[] = [];
    for (const file of entry.files) files.push(await fetchFile(file));
    await accepted(
      aggregates.conversations.execute(
        conversationRef(id),
        { type: 'recordFiles', entry: entry.number, files },
        { actor: ENGINE },
      ),
    );
  }
}
