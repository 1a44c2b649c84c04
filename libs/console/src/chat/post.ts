import { useRouter } from '@tanstack/react-router';
import { createKeptStore, messageOf, newKey, sendCommand, sendToGateway } from '../api';
import { OpenConversation, SayAtDesk, type Entry } from './documents';
import { changeDraft, type Draft } from './drafts';

/** A message from this tab, until its conversation shows it. */
export interface Letter extends Omit<Draft, 'files'> {
  /** Its idempotency key, for every try. */
  key: string;
  /** With none yet, one is opened with `team`. */
  conversation?: string;
  team?: string;
  /** With a choice, `text` is its label. */
  choice?: string;
  files: { name: string; blob?: string }[];
  /** The number of the latest entry when it was written. */
  after: number;
  state: 'sending' | 'accepted' | 'unsent';
  note?: string;
}

export const letters = createKeptStore<Letter[]>('chat-letters', [], (kept) =>
  kept.flatMap((letter) =>
    letter.state === 'accepted'
      ? []
      : {
          ...letter,
          state: 'unsent',
          note: letter.note ?? 'The page was reloaded before the gateway had answered.',
        },
  ),
);
/** The files of each letter, by its key. */
const contents = new Map<string, File[]>();
/** A conversation's letters go one at a time, so that they arrive in the order in which they were written. */
const queues = new Map<string | undefined, Promise<void>>();

function update(key: string, changes: Partial<Letter>): void {
  letters.set(letters.get().map((letter) => (letter.key === key ? { ...letter, ...changes } : letter)));
}

export function discard({ key }: Letter): void {
  contents.delete(key);
  letters.set(letters.get().filter((letter) => letter.key !== key));
}

/** Puts it back where it was written, before whatever has been typed since. */
export function takeBack(letter: Letter): void {
  if (letter.choice === undefined)
    changeDraft(letter.conversation ?? 'new', (draft) => ({
      text: [letter.text, draft.text].filter(Boolean).join('\n\n'),
      replyTo: letter.replyTo ?? draft.replyTo,
      files: [...(contents.get(letter.key) ?? []), ...draft.files],
    }));
  discard(letter);
}

/** The stored text may differ from the typed one, since secrets are masked. */
export function isShown({ after, state, text }: Letter, entries: Entry[], me: string): boolean {
  if (state === 'accepted' && (entries[0]?.number ?? 0) > after + 1) return true;
  return entries.some(
    (entry) =>
      entry.number > after &&
      entry.from?.id === me &&
      (state === 'accepted' || (state === 'sending' && entry.text === text.trim())),
  );
}

async function upload(
  { key, files }: Letter,
  conversation: string,
): Promise<{ name: string; blob: string }[]> {
  const uploaded: { name: string; blob: string }[] = [];
  for (const [index, { name, blob }] of files.entries()) {
    if (blob !== undefined) {
      uploaded.push({ name, blob });
      continue;
    }
    const file = contents.get(key)?.[index];
    if (!file) throw new Error(`The page was reloaded before ${name} was uploaded. Attach it again.`);
    const address =
      `/conversations/${encodeURIComponent(conversation)}/files?${new URLSearchParams({ name }).toString()}` as const;
    const onProgress = (share: number) =>
      update(key, { note: `Uploading ${name}: ${Math.round(share * 100)}%` });
    uploaded.push(
      (await sendToGateway(address, file, { signal: new AbortController().signal, onProgress })) as {
        name: string;
        blob: string;
      },
    );
  }
  update(key, { files: uploaded, note: undefined });
  return uploaded;
}

async function deliver(letter: Letter, onOpened: (conversation: string) => void): Promise<void> {
  const { key, team, text, choice, replyTo } = letter;
  let { conversation } = letter;
  if (conversation === undefined) {
    const opened = await sendCommand(OpenConversation, { idempotencyKey: `${key}-open`, team });
    if (!opened.ok) throw new Error(opened.problem);
    conversation = opened.data.receipt.id ?? '';
    update(key, { conversation });
    onOpened(conversation);
  }
  const said = choice === undefined ? { text, files: await upload(letter, conversation) } : { choice };
  const outcome = await sendCommand(SayAtDesk, {
    ...said,
    idempotencyKey: key,
    conversation,
    replyTo: replyTo?.number,
  });
  if (!outcome.ok) throw new Error(outcome.problem);
}

export function usePost() {
  const router = useRouter();

  function retry(letter: Letter): void {
    const { key, conversation } = letter;
    const from = router.state.location.pathname;
    function onOpened(conversationId: string) {
      queues.set(conversationId, queues.get(undefined) ?? Promise.resolve());
      if (router.state.location.pathname !== from) return;
      // What was typed while it opened goes along.
      changeDraft('new', (draft) => {
        changeDraft(conversationId, () => draft);
        return { text: '', files: [] };
      });
      void router.navigate({ to: '/chat/$conversationId', params: { conversationId } });
    }
    update(key, { state: 'sending', note: undefined });
    const delivered = (queues.get(conversation) ?? Promise.resolve())
      .then(() => deliver(letter, onOpened))
      .then(
        () => update(key, { state: 'accepted' }),
        (error: unknown) => update(key, { state: 'unsent', note: messageOf(error) }),
      );
    queues.set(conversation, delivered);
  }

  function send({
    files,
    ...rest
  }: Draft & Pick<Letter, 'conversation' | 'team' | 'choice' | 'after'>): void {
    const letter: Letter = {
      ...rest,
      key: newKey(),
      files: files.map(({ name }) => ({ name })),
      state: 'sending',
    };
    contents.set(letter.key, files);
    letters.set([...letters.get(), letter]);
    retry(letter);
  }

  return { send, retry };
}
