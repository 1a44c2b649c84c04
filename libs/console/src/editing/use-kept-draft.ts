import { createKeptStore } from '../api';

const drafts = createKeptStore<Record<string, unknown>>('drafts', {});

/** What is being typed into a form that may be closed, or reloaded, at any time. Undefined while there is no such form. */
export function useKeptDraft<Draft>(key: string): [Draft | undefined, (draft: Draft | undefined) => void] {
  return [
    drafts.useValue()[key] as Draft | undefined,
    (draft) => drafts.set({ ...drafts.get(), [key]: draft }),
  ];
}
