import { nextId } from '../lookups.js';
import type { Mission } from '../state.js';

/** Replaces the criteria of one source. A criterion whose text is unchanged keeps its id. */
export function setCriteria(mission: Mission, source: 'user' | 'plan', texts: string[]): void {
  const textsOf = (wanted: 'user' | 'plan'): string[] =>
    wanted === source
      ? texts
      : mission.criteria.filter((old) => old.source === wanted).map((old) => old.text);
  const users = textsOf('user');
  const next = [...new Set([...users, ...textsOf('plan')])].map((text) => {
    let id = mission.criteria.find((old) => old.text === text)?.id;
    if (id === undefined) {
      id = nextId(mission, 'criterion');
      mission.minted.criterion += 1;
    }
    return { id, text, source: users.includes(text) ? ('user' as const) : ('plan' as const) };
  });
  const idsOf = (criteria: Mission['criteria']): string => criteria.map(({ id }) => id).join();
  if (idsOf(next) !== idsOf(mission.criteria)) mission.criteriaRevision += 1;
  mission.criteria = next;
}
