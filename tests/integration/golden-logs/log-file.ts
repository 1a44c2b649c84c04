// A log as a text file. Each line is `SUBJECT MESSAGE` with the stored bytes, `blob OWNER CONTENT` for events that
// were too large for their message, or `was MISSION JSON` for what the release that wrote it made of a mission.
import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';

export interface Line {
  head: string;
  owner: string;
  text: string;
}

export const FOLDER = import.meta.dirname;
export const logsIn = (folder: string) =>
  globSync('*.txt', { cwd: folder })
    .sort()
    .map((name) => path.join(folder, name));
export const isMessage = ({ head }: Line) => head.startsWith('log.');

export function readLog(file: string): Line[] {
  return readFileSync(file, 'utf8')
    .split(/\r?\n/)
    .filter(Boolean)
    .map((line) => {
      const [, head, owner, text] =
        /^(blob|was) (\S+) (.*)$/s.exec(line) ?? /^(log\.\d+\.[^.]+\.([^.]+)\S*) (.*)$/s.exec(line)!;
      return { head, owner, text };
    });
}

export const textOf = (lines: Line[]) =>
  lines.map((line) => `${line.head} ${isMessage(line) ? '' : `${line.owner} `}${line.text}\n`).join('');

/** As `KIND TYPE VERSION`. */
export function typesIn(lines: Line[]): Set<string> {
  const types = lines.filter(isMessage).flatMap(({ text }) => {
    const { aggregate, events = [] } = JSON.parse(text);
    return events.map(({ type, v = 1 }) => `${aggregate.kind} ${type} ${v}`);
  });
  return new Set(types);
}

export function everyType(table: object): string[] {
  return Object.entries(table).flatMap(([kind, types]) =>
    Object.entries<unknown[]>(types).flatMap(([type, upcasters]) =>
      Array.from({ length: upcasters.length + 1 }, (_, older) => `${kind} ${type} ${older + 1}`),
    ),
  );
}
