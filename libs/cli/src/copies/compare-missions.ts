import type { Mission, MusterlogClient, Origin } from '#client';
import { missionJson, VERIFICATION } from '../text/describe-mission.js';
import { dollars, firstFew, hanging, lines, number, oneLine, section, table } from '../text/layout.js';

const SHOWN = 50;

function sideOf(mission: Mission, origin: Origin | null) {
  const { goal, team, result, snapshot } = mission;
  const models = [...new Set(team.members.map(({ model }) => model))];
  const files = result?.snapshot ?? snapshot;
  return {
    ...missionJson(mission),
    goal,
    origin,
    models,
    verification: result?.verification ?? null,
    snapshot: files,
  };
}

type Side = ReturnType<typeof sideOf>;

export interface Comparison {
  missions: [Side, Side];
  /** The paths that the two have changed in different ways, each from the files that it began with. */
  differingFiles: string[];
}

/** A patch names each file's new content by its hash, so equal parts are equal changes. */
function changesIn(patch: Buffer): Map<string, string> {
  const parts = patch
    .toString('latin1')
    .split(/^(?=diff --git )/m)
    .filter(Boolean);
  return new Map(parts.map((part) => [part.slice(0, part.indexOf('\n')), part]));
}

/** From `diff --git a/PATH b/PATH`, where git may have quoted both. */
function pathIn(heading: string): string {
  const both = heading.slice('diff --git '.length);
  const name = both.slice(0, (both.length - 1) / 2);
  const escapes: Partial<Record<string, string>> = { n: '\n', t: '\t', r: '\r' };
  const unescape = (_: string, code: string): string =>
    code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (escapes[code] ?? code);
  const bytes = name.startsWith('"') ? name.slice(1, -1).replace(/\\([0-7]{3}|.)/g, unescape) : name;
  return Buffer.from(bytes.slice('a/'.length), 'latin1').toString();
}

export async function compareMissions(
  { missions, copies }: MusterlogClient,
  ids: [string, string],
): Promise<Comparison> {
  const load = async (id: string) => {
    const [mission, origin, { patch }] = await Promise.all([
      missions.get(id),
      copies.origin(id),
      missions.patch(id),
    ]);
    return { side: sideOf(mission, origin), changes: changesIn(patch) };
  };
  const [left, right] = await Promise.all([load(ids[0]), load(ids[1])]);
  const differingFiles = [...new Set([...left.changes.keys(), ...right.changes.keys()])]
    .filter((heading) => left.changes.get(heading) !== right.changes.get(heading))
    .map(pathIn)
    .sort();
  return { missions: [left.side, right.side], differingFiles };
}

export function describeComparison({ missions, differingFiles }: Comparison): string {
  const row = (name: string, cell: (side: Side) => string): string[] => {
    const [left, right] = missions.map(cell);
    return [left === right ? '' : '≠', name, oneLine(left ?? '', 48), oneLine(right ?? '', 48)];
  };
  const taskRow = (id: string): string[] =>
    row(`Task ${id}`, ({ tasks }) => {
      const task = tasks.find((each) => each.id === id);
      return task ? `${task.state}, attempt ${task.attempts}` : '-';
    });
  const taskIds = [...new Set(missions.flatMap(({ tasks }) => tasks.map(({ id }) => id)))];
  // In a large batch, the cases that differ are the news.
  const tasks = taskIds.map(taskRow).filter(([mark]) => taskIds.length <= SHOWN || mark !== '');
  const [left, right] = missions;
  const deliverable = ({ id, deliverable: text }: Side): string =>
    hanging(`Result of ${id}: `, text ?? 'none');
  return lines(
    table([
      ['', '', left.id, right.id],
      row('Goal', ({ goal }) => goal),
      row('Forked from', ({ origin }) =>
        origin?.mission ? `${origin.mission} at ${origin.position ?? 0}` : '-',
      ),
      row('Status', ({ status }) => status),
      row('Result', ({ verification }) => (verification ? VERIFICATION[verification] : '-')),
      row('Models', ({ models }) => models.join(', ')),
      row('Model calls', ({ usage }) => number(usage.modelCalls)),
      row('Tokens', ({ usage }) => number(usage.inputTokens + usage.outputTokens)),
      row('Cost', ({ usage }) => dollars(usage.usd)),
      ...tasks.slice(0, SHOWN),
    ]),
    tasks.length > SHOWN && `and ${number(tasks.length - SHOWN)} more tasks that differ`,
    '',
    section(
      'Files that they changed differently',
      firstFew(
        differingFiles.map((file) => oneLine(file)),
        SHOWN,
      ),
    ) || 'Their changes to files are the same.',
    ...(left.deliverable === right.deliverable
      ? ['Their results read the same.']
      : missions.map(deliverable)),
  );
}
