import { useNavigate, useSearch } from '@tanstack/react-router';
import { oneOf, textIn, countIn } from '../editing/search-parameters';
import { knowledgePlaceIn, type KnowledgePlace } from '../knowledge/place';

export const VIEWS = ['run', 'agents', 'memory', 'result', 'setup'] as const;
export const CARDS = [
  'questions',
  'protocol',
  'workforce',
  'environment',
  'success',
  'scale',
  'cost',
] as const;
export const SIDES = ['real', 'simulated'] as const;
/** Those that need attention first. */
export const TASK_STATES = [
  'blocked',
  'failed',
  'verifying',
  'producing',
  'pending',
  'done',
  'cancelled',
] as const;
export const SHOWN = ['tasks', 'history'] as const;
export const PARTS = ['knowledge', 'whiteboard', 'lessons'] as const;
export const STEPS = ['outcome', 'people', 'collaboration', 'review'] as const;

export type View = (typeof VIEWS)[number];

/** What is open on a team's page. All of it is in the address. */
export interface Place extends KnowledgePlace {
  part?: (typeof PARTS)[number];
  note?: string;
  card?: (typeof CARDS)[number];
  /** Of the Workforce and Environment cards. */
  side?: (typeof SIDES)[number];
  step?: (typeof STEPS)[number];
  show?: (typeof SHOWN)[number];
  /** A position in the mission's history. */
  at?: number;
  state?: (typeof TASK_STATES)[number];
  task?: string;
  agent?: string;
  /** As THREAD/ID. */
  evidence?: string;
}

export const placeIn = (search: Record<string, unknown>): Place => ({
  ...knowledgePlaceIn(search),
  part: oneOf(PARTS, search.part),
  note: textIn(search.note),
  card: oneOf(CARDS, search.card),
  side: oneOf(SIDES, search.side),
  step: oneOf(STEPS, search.step),
  show: oneOf(SHOWN, search.show),
  at: countIn(search.at),
  state: oneOf(TASK_STATES, search.state),
  task: textIn(search.task),
  agent: textIn(search.agent),
  evidence: textIn(search.evidence),
});

export function usePlace(): [Place, (changes: Place) => void] {
  const place: Place = useSearch({ strict: false, select: placeIn });
  const navigate = useNavigate();
  return [
    place,
    (changes) => void navigate({ to: '.', search: { ...place, ...changes }, resetScroll: false }),
  ];
}

const LAST_VIEW = 'musterlog.view';

export const lastView = (): View => oneOf(VIEWS, localStorage.getItem(LAST_VIEW)) ?? 'run';
export const rememberView = (view: View): void => localStorage.setItem(LAST_VIEW, view);
