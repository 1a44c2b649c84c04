import { createKeptStore } from '../../api';

/** What has been typed and chosen for a run that has not started. It follows the person from team to team. */
export const nextRun = createKeptStore('next-run', {
  goal: '',
  repository: '',
  allowedHosts: [] as string[],
});

export const changeNextRun = (changes: Partial<ReturnType<typeof nextRun.get>>): void =>
  nextRun.set({ ...nextRun.get(), ...changes });
