import { createKeptStore } from '../../api';
import { gapIn, type PopulationDraft } from '../../simulation/population-draft';
import { faultsIn, isComplete, type WorldDraft } from '../../simulation/world-draft';

/** The choices that are for one run, and are gone once it has started. */
export const FOR_ONE_RUN = {
  goal: '',
  allowedHosts: [] as string[],
  /** Empty leaves it to the lead. */
  protocol: '',
  population: null as PopulationDraft | null,
  environment: null as WorldDraft | null,
};
const BLANK = { ...FOR_ONE_RUN, repository: '' };

export type NextRun = typeof BLANK;

/** What has been typed and chosen for a run that has not started. It follows the person from team to team. */
export const nextRun = createKeptStore('next-run', BLANK, (kept) => ({ ...BLANK, ...kept }));

export const changeNextRun = (changes: Partial<NextRun>): void =>
  nextRun.set({ ...nextRun.get(), ...changes });

/** Why its simulation cannot be sent yet. */
export function unfinishedIn({ population, environment }: NextRun): string | undefined {
  const gap = population && gapIn(population);
  if (gap) return `The simulated population is not finished. ${gap}`;
  if (!environment) return undefined;
  if (Object.values(faultsIn(environment)).some(Boolean))
    return "The simulated environment's state and schema must be JSON objects.";
  if (!environment.events.every(isComplete))
    return 'An event of the simulated environment lacks its name, its time or a path.';
  return undefined;
}
