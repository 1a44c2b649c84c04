import { stringify } from 'yaml';
import type { EnvironmentChange, SimulatedEnvironment, StateChange } from '#client';
import { firstFew, hanging, lines, localTime, oneLine, section } from './layout.js';

const yaml = (value: unknown): string => stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });

/** Its changes are written as `--change` takes them. */
function detailsOf({ data, changes }: Pick<EnvironmentChange, 'data' | 'changes'>): string[] {
  const written = (changes as StateChange[]).map(({ op, path, value }) =>
    oneLine(`${op} ${path || '/'}${value === undefined ? '' : `=${JSON.stringify(value)}`}`, 200),
  );
  return [...(data ? [oneLine(data, 200)] : []), ...firstFew(written, 10)];
}

function describeChange(change: EnvironmentChange): string {
  const { at, kind, by, title, revision, problem } = change;
  const head = `${localTime(at)}  ${kind === 'event' ? kind : `${kind} by ${by.id}`}: ${oneLine(title, 200)} (revision ${revision})`;
  return hanging(
    '',
    lines(head, ...detailsOf(change), problem && `Its changes were not made: ${oneLine(problem)}`),
  );
}

export function describeEnvironment(
  { description, revision, state, schema, scheduled }: SimulatedEnvironment,
  changes: EnvironmentChange[],
): string {
  const waiting = scheduled.map((event) =>
    hanging('', lines(`${event.id}  ${localTime(event.at)}  ${oneLine(event.name)}`, ...detailsOf(event))),
  );
  return lines(
    `Simulated environment, at revision ${revision}`,
    description !== '' && hanging('Description: ', description),
    section(schema === null ? 'State' : 'State (it has a schema)', [yaml(state)]),
    section('Waiting events, which agents do not see', waiting),
    section('Latest changes, newest first', changes.map(describeChange)),
  );
}

export function environmentYaml({ description, revision, state, schema }: SimulatedEnvironment): string {
  return `# To lose no later change, give \`environment edit\` this: --based-on ${revision}\n${yaml({ description, state, schema: schema ?? undefined })}`;
}
