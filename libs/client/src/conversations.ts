import { writeFile } from 'node:fs/promises';
import { fillFolder, placeFor } from './folder-archive.js';
import type { AttachmentInput } from './generated/inputs.js';
import type { ChatAccess, Conversation, ConversationEntry, ConversationUpdate } from './generated/objects.js';
import type { CallOptions, CommandOptions, Receipt } from './options.js';
import { subscribe } from './subscribe.js';
import { route, type Transport } from './transport.js';

/** The front desk: lasting conversations with a team's lead, and who may reach it from a chat service. */
export class Conversations {
  constructor(private readonly transport: Transport) {}

  /** `team` is a stored team's id or name. */
  open(team?: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('openConversation', { ...options, team });
  }

  /** The latest to be opened first. `after` is the last one of the page before. */
  async list({
    signal,
    ...filter
  }: { team?: string; first?: number; after?: string } & CallOptions = {}): Promise<Conversation[]> {
    return (await this.transport.query('conversations', filter, { signal })).conversations;
  }

  async get(id: string, options?: CallOptions): Promise<Conversation> {
    return (await this.transport.query('deskConversation', { id }, options)).conversation;
  }

  /** The latest, oldest first. */
  async entries(
    id: string,
    { signal, ...page }: { last?: number; before?: number } & CallOptions = {},
  ): Promise<ConversationEntry[]> {
    return (await this.transport.query('conversationEntries', { ...page, id }, { signal })).conversation
      .entries;
  }

  /** Resolves once the message is stored. The answer comes as later entries. */
  say(
    id: string,
    text: string,
    options?: { replyTo?: number; files?: AttachmentInput[] } & CommandOptions,
  ): Promise<Receipt> {
    return this.transport.command('say', { ...options, id, text });
  }

  /** Presses one of an entry's choices. */
  choose(id: string, entry: number, choice: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('say', { ...options, id, replyTo: entry, choice });
  }

  /** Gives what `say` takes among its `files`. */
  upload(id: string, name: string, content: Uint8Array, options?: CallOptions): Promise<AttachmentInput> {
    return this.transport.upload<AttachmentInput>(
      'PUT',
      route(['conversations', id, 'files'], { name }),
      content,
      options,
    );
  }

  /** Saves the files that a result lists in a new or empty folder, and gives their paths. */
  async saveFiles(
    { mission, output }: Pick<ConversationEntry, 'mission' | 'output'>,
    dir: string,
    options?: CallOptions,
  ): Promise<string[]> {
    if (mission === null || output === null) return [];
    await fillFolder(dir, async () => {
      for (const path of output.paths) {
        const address = route(['missions', mission, 'files', ...path.split('/')], {
          snapshot: output.snapshot,
        });
        const { content } = await this.transport.download(address, options);
        await writeFile(await placeFor(path, dir), content, { flag: 'wx' });
      }
    });
    return output.paths;
  }

  /** What has changed since the version `after`, at once, and then at each change. It never ends by itself. */
  async *watch(
    id: string,
    { after, signal }: { after?: number } & CallOptions = {},
  ): AsyncIterable<ConversationUpdate> {
    let version = after;
    for await (const { conversationUpdates: update } of subscribe(
      this.transport,
      'conversationUpdates',
      () => ({ id, after: version }),
      signal,
    )) {
      version = update.version;
      yield update;
    }
  }

  async chatAccess(options?: CallOptions): Promise<ChatAccess> {
    return (await this.transport.query('chatAccess', {}, options)).chatAccess;
  }

  /** Lets in the chat user who was given this code. The receipt's id is theirs. */
  pair(code: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('pairChatUser', { ...options, code });
  }

  unpair(user: string, options?: CommandOptions): Promise<Receipt> {
    return this.transport.command('unpairChatUser', { ...options, user });
  }
}
