import { Option, type Command } from 'commander';
import type { Conversation, MusterlogClient } from '#client';
import { TerminalChat } from '../chat/chat-in-terminal.js';
import { chatByLines, noteOpenChoices, sayOnce } from '../chat/chat-on-pipe.js';
import { ChatSession } from '../chat/chat-session.js';
import { describeEntry } from '../chat/describe-entry.js';
import {
  allConversations,
  findConversation,
  findOrOpenConversation,
  findTeam,
  type Which,
} from '../chat/find-conversation.js';
import { Transcript } from '../chat/transcript.js';
import { clientFor, findAddress, findGateway, withLastingStack, withStoredData } from '../connect.js';
import { CommandFailure, UsageError } from '../failures.js';
import { checkModel } from '../input/check-model.js';
import { checkDocuments } from '../input/files.js';
import { withKeyOption } from '../input/mission-options.js';
import { readText } from '../input/text-file.js';
import { MAX_INT, repeated, text, whole } from '../input/values.js';
import { interruptible } from '../interruption.js';
import type { Output } from '../output.js';
import { lines, listing, localTime, oneLine } from '../text/layout.js';

interface ChatOptions extends Which {
  file?: string[];
  replyTo?: number;
  list?: boolean;
  history?: number;
}

async function list(out: Output, { team: named }: ChatOptions): Promise<void> {
  const all = await withStoredData(
    out,
    (): Conversation[] => [],
    async ({ client }) => {
      const team = named === undefined ? undefined : await findTeam(client, named);
      const found = await allConversations(client, team?.id ?? named);
      if (named !== undefined && !team && found.length === 0)
        throw new UsageError(`There is no team "${named}". \`musterlog team list\` shows them.`);
      return found;
    },
  );
  out.result(
    all,
    listing(all, {
      ID: ({ id }) => id,
      TEAM: ({ team }) => team,
      WHERE: ({ place, openedBy }) => place?.channel ?? openedBy.channel ?? 'api',
      LATEST: ({ updatedAt }) => localTime(updatedAt),
      MISSIONS: ({ missions }) => String(missions.length),
      WAITING: ({ openChoices }) => String(openChoices),
      TITLE: ({ title }) => title,
    }),
  );
}

async function history(out: Output, options: ChatOptions, most: number): Promise<void> {
  const none = () => out.result({ conversation: null, entries: [] }, 'There is no conversation yet.');
  await withStoredData(out, none, async ({ client }) => {
    const id = await findConversation(client, options);
    if (id === undefined) {
      none();
      return;
    }
    const [transcript, me] = await Promise.all([
      Transcript.load(client.conversations, id, most),
      client.keys.me(),
    ]);
    const entries = transcript.entries.slice(-most);
    out.result(
      { conversation: id, entries },
      lines(...entries.map((entry) => describeEntry(entry, { me: me.id }))),
    );
    noteOpenChoices(out, transcript);
  });
}

/** Missions must outlast the chat, so a stack that it has to start stays up. */
async function reach(out: Output, options: ChatOptions): Promise<{ client: MusterlogClient; id: string }> {
  const enter = async ({ client }: { client: MusterlogClient }) => ({
    client,
    id: await findOrOpenConversation(client, options),
  });
  const found = await findGateway();
  if (found) return enter(found);
  await checkModel({ goal: '', team: options.team }, found);
  return withLastingStack(out, enter);
}

async function openSession(client: MusterlogClient, id: string, signal: AbortSignal): Promise<ChatSession> {
  const [transcript, me] = await Promise.all([Transcript.load(client.conversations, id), client.keys.me()]);
  return new ChatSession(client.conversations, transcript, { me: me.id }, signal);
}

async function talk(out: Output, id: string, files: string[], interrupted: AbortSignal): Promise<void> {
  const left = new AbortController();
  let lose: (() => void) | undefined = undefined;
  const address = await findAddress();
  if (!address) throw new CommandFailure('The stack has stopped.');
  const client = clientFor(address, { retrySeconds: Infinity, onRetry: () => lose?.() });
  const session = await openSession(client, id, AbortSignal.any([interrupted, left.signal]));
  for (const file of files) await session.attach(file);
  const ended = new Error('The person left.');
  const chat = new TerminalChat(session, (why = ended) => left.abort(why));
  lose = () => chat.loseConnection();
  const { team, place } = session.transcript.opening;
  const name = (await findTeam(client, team))?.name ?? team;
  try {
    await chat.run(
      `The lead of ${oneLine(name)}${place ? `, also in ${place.channel}` : ''} · ${id} · /help · Ctrl-D leaves`,
    );
  } catch (error) {
    if (error !== ended) throw error;
  } finally {
    const going = session.transcript.underWay.length > 0 ? 'Missions go on. ' : '';
    out.note(`${going}To come back: musterlog chat --conversation ${id}`);
  }
}

async function chat(out: Output, given: string | undefined, options: ChatOptions): Promise<void> {
  const { file: files = [], replyTo, idempotencyKey } = options;
  if (given !== undefined && (options.list || options.history !== undefined))
    throw new UsageError('--list and --history send nothing. Leave the text out.');
  if (options.list) return list(out, options);
  if (options.history !== undefined) return history(out, options, options.history);
  if (given === undefined && (replyTo ?? idempotencyKey) !== undefined)
    throw new UsageError('--reply-to and --idempotency-key are for one message. Give its text.');
  const said = given === '-' ? await readText(process.stdin, 'Standard input') : given;
  if (said?.trim() === '' && files.length === 0) throw new UsageError('The message is empty.');
  await checkDocuments(files);

  const { client, id } = await reach(out, options);
  await interruptible(async (signal) => {
    if (said === undefined && out.interactive && !out.json) return talk(out, id, files, signal);
    const session = await openSession(client, id, signal);
    if (said !== undefined) return sayOnce(out, session, said, options);
    for (const file of files) await session.attach(file);
    return chatByLines(out, session);
  });
}

export function addChatCommand(program: Command, out: Output): void {
  const sending = ['new', 'file', 'replyTo', 'idempotencyKey'];
  const command = program
    .command('chat')
    .description("talk to a team's lead, who answers, and starts and steers missions")
    .argument('[text]', 'say only this, and print the answer; - reads it from standard input')
    .option('--team <team>', "a stored team's id or name (default: default)", text)
    .addOption(new Option('--new', 'begin a new conversation').conflicts('replyTo'))
    .addOption(
      new Option('--conversation <id>', 'go on with this one').argParser(text).conflicts(['new', 'team']),
    )
    .option('--file <path>', 'attach a document (repeatable)', repeated(text))
    .option(
      '--reply-to <entry>',
      'the text answers this entry: a choice, or your own words',
      whole(1, MAX_INT),
    )
    .addOption(
      new Option('--list', 'list conversations, latest first').conflicts([
        ...sending,
        'conversation',
        'history',
      ]),
    )
    .addOption(
      new Option('--history [n]', 'print the latest entries')
        .preset('50')
        .argParser(whole(1, MAX_INT))
        .conflicts(sending),
    );
  withKeyOption(command).action((given: string | undefined, options: ChatOptions) =>
    chat(out, given, options),
  );
}
