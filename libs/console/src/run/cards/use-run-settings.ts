import { useCommand } from '../../api';
import { filled } from '../../editing/items-input';
import { pick, useDraft } from '../../editing/use-draft';
import { UpdateTeam } from '../../teams';
import { USUAL } from '../../teams/shared-settings';
import { ChangeSettings } from '../documents';
import { useScene, type Scene } from '../scene';

const LIMITS = [
  'membersAtOnce',
  'stepTimeoutSeconds',
  'commandTimeoutSeconds',
  'retries',
  'maxRounds',
  'maxCases',
  'roundTimeoutSeconds',
  'idleCheckpoints',
] as const;

/** The mission's settings; or, before there is one, what the team starts its missions with. Null is the default. */
export function settingsOf({ mission, team }: Scene) {
  const limits = (mission?.team ?? team)?.limits;
  const defaults = mission ? undefined : team?.missionDefaults;
  return {
    ...(Object.fromEntries(LIMITS.map((name) => [name, limits?.[name] ?? null])) as Record<
      (typeof LIMITS)[number],
      number | null
    >),
    criteria:
      mission?.criteria.flatMap(({ text, source }) => (source === 'user' ? text : [])) ??
      defaults?.criteria ??
      [],
    qualitySignals: mission?.qualitySignals ?? defaults?.qualitySignals ?? [],
    budgetUsd: mission?.budget.usd ?? defaults?.budgetUsd ?? null,
    budgetTokens: mission?.budget.tokens ?? defaults?.budgetTokens ?? null,
    reportEverySeconds: (mission ?? defaults)?.reportEverySeconds ?? null,
    runSeconds: defaults?.runSeconds ?? null,
    endsAt: mission?.deadline ?? null,
    untilStopped: (mission ?? defaults)?.untilStopped ?? false,
    renewBudgetDaily: mission?.budget.renewsDaily ?? defaults?.renewBudgetDaily ?? false,
  };
}

export type RunSettings = ReturnType<typeof useRunSettings>;

export function useRunSettings() {
  const scene = useScene();
  const draft = useDraft(settingsOf(scene));
  const change = useCommand(ChangeSettings, { inline: true });
  const update = useCommand(UpdateTeam, { inline: true });
  const { mission, team } = scene;

  async function save(): Promise<boolean> {
    const value = {
      ...draft.value,
      criteria: filled(draft.value.criteria),
      qualitySignals: filled(draft.value.qualitySignals),
    };
    const isLimit = (field: string) => LIMITS.some((name) => name === field);
    const rest = pick(
      value,
      draft.changed.filter((field) => !isLimit(field)),
    );
    const limits = pick(value, draft.changed.filter(isLimit));
    if (!mission)
      return Boolean(await update.run({ team: team?.id ?? '', changes: { limits, missionDefaults: rest } }));
    // A mission takes null for "leave it", so an emptied field is given its default by value.
    const usual: Record<string, number> = {
      ...USUAL,
      roundTimeoutSeconds: 0,
      commandTimeoutSeconds: value.stepTimeoutSeconds ?? USUAL.stepTimeoutSeconds,
    };
    const valued = (fields: object) =>
      Object.fromEntries(Object.entries(fields).map(([name, given]) => [name, given ?? usual[name]]));
    return Boolean(
      await change.run({ mission: mission.id, settings: { ...valued(rest), limits: valued(limits) } }),
    );
  }

  return { ...draft, save, command: mission ? change : update };
}
