import { useNavigate, useSearch } from '@tanstack/react-router';
import { countIn, textIn } from '../editing/search-parameters';

/** What is searched for and what is being read, in the address of whichever page holds the files. */
export interface KnowledgePlace {
  find?: string;
  read?: string;
  from?: number;
}

export const knowledgePlaceIn = (search: Record<string, unknown>): KnowledgePlace => ({
  find: textIn(search.find),
  read: textIn(search.read),
  from: countIn(search.from),
});

export function useKnowledgePlace(): [KnowledgePlace, (changes: KnowledgePlace) => void] {
  const place: KnowledgePlace = useSearch({ strict: false, select: knowledgePlaceIn });
  const navigate = useNavigate();
  return [
    place,
    (changes) => void navigate({ to: '.', search: (now) => ({ ...now, ...changes }), resetScroll: false }),
  ];
}
