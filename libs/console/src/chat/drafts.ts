import { createKeptStore, createStore } from '../api';

/** What a reply answers. */
export interface Answered {
  number: number;
  excerpt: string;
}

export interface Draft {
  text: string;
  replyTo?: Answered;
  files: File[];
}

const words = createKeptStore<Partial<Record<string, Omit<Draft, 'files'>>>>('chat-drafts', {});
/** A browser cannot keep these across a reload. */
const files = createStore<Partial<Record<string, File[]>>>({});

/** `scope` is a conversation, or `new`. */
export function useDraft(scope: string): Draft {
  return { text: '', ...words.useValue()[scope], files: files.useValue()[scope] ?? [] };
}

export function changeDraft(scope: string, change: (draft: Draft) => Partial<Draft>): void {
  const before = { text: '', ...words.get()[scope], files: files.get()[scope] ?? [] };
  const { files: attached, ...written } = { ...before, ...change(before) };
  words.set({ ...words.get(), [scope]: written.text || written.replyTo ? written : undefined });
  files.set({ ...files.get(), [scope]: attached });
}
