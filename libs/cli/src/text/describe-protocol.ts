import type { Mission, ProtocolRun } from '#client';
import { bar, count, hanging, indent, lines, number, oneLine, section, table } from './layout.js';

type Stage = ProtocolRun['stages'][number];

export type Choice = Partial<Pick<ProtocolRun, 'why' | 'verification' | 'stop'>> & {
  name: string;
  stages: { title: string }[];
};

/** More tasks than this in one stage are counted, and not told one by one. */
export const CROWD = 20;

export const crowdedStages = ({ protocol }: Mission): Stage[] =>
  protocol?.stages.filter(({ tasks }) => tasks > CROWD) ?? [];

/** The Leader's reasons are in full, since a person may be asked to approve them. */
export function describeChoice({ name, stages, why, verification, stop }: Choice): string {
  const reasons = lines(
    why && hanging('Why: ', why),
    verification && hanging('Verified by: ', verification),
    stop && hanging('Stops: ', stop),
  );
  const order = stages.map(({ title }) => oneLine(title)).join(' → ');
  return lines(`Protocol: ${name}${order && ` (${order})`}`, reasons !== '' && indent(reasons));
}

export const progressOf = ({ done, tasks }: Stage): string => `${number(done)} of ${number(tasks)} done`;

export function describeStages({ stages }: ProtocolRun): string | false {
  const rows = stages.map((stage) => [
    stage.title,
    stage.state,
    [stage.tasks > 0 && progressOf(stage), stage.rounds > 1 && count(stage.rounds, 'round'), stage.note]
      .filter(Boolean)
      .join(' · '),
  ]);
  return rows.length > 0 && section('Stages', [table(rows)]);
}

/** One line for the stage that runs now. */
export function currentStage({ name, stages }: ProtocolRun): string | undefined {
  const index = stages.findIndex(({ state }) => state === 'running');
  const stage = stages[index];
  if (!stage) return undefined;
  const round = stage.rounds > 1 ? `, round ${stage.rounds}` : '';
  return `${name} ${index + 1}/${stages.length}: ${oneLine(stage.title, 24)}${round} ${bar(stage.done / (stage.tasks || 1), 10)} ${progressOf(stage)}`;
}
