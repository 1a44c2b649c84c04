// `node tests/integration/golden-logs/add.ts FOLDER NAME`, after a build. From the logs in FOLDER, it takes the
// smallest owners that hold what no golden log has yet, and writes them here as NAME-1.txt and so on.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { EVENT_TYPES } from '#domain';
import { everyType, FOLDER, logsIn, readLog, textOf, typesIn, type Line } from './log-file.ts';
import { openLines, summaryOf } from './open-lines.ts';

const [from, name] = process.argv.slice(2);
if (!from || !name) throw new Error('Give a folder of saved logs, and a name for the new file.');

/** Nothing, for an owner that a test has damaged on purpose. */
function candidateOf([owner, own]: [string, Line[]]) {
  try {
    const mission = [...openLines(own).values()].find(({ kind }) => kind === 'mission');
    const lines = mission
      ? [...own, { head: 'was', owner, text: JSON.stringify(summaryOf(mission.state)) }]
      : own;
    return { owner, lines, types: typesIn(own), bytes: textOf(own).length };
  } catch {
    return [];
  }
}

let missing = new Set(everyType(EVENT_TYPES)).difference(typesIn(logsIn(FOLDER).flatMap(readLog)));
const candidates = logsIn(from).flatMap((file) =>
  [...Map.groupBy(readLog(file), ({ owner }) => owner)].flatMap(candidateOf),
);
const worth = ({ types, bytes }) => types.intersection(missing).size / bytes;
const files: Map<string, Line[]>[] = [];
for (let best; (best = candidates.sort((a, b) => worth(b) - worth(a))[0]) && worth(best) > 0;) {
  // A log has each owner once.
  const file = files.find((one) => !one.has(best.owner)) ?? files[files.push(new Map()) - 1];
  file.set(best.owner, best.lines);
  missing = missing.difference(best.types);
}
for (const [index, file] of files.entries())
  writeFileSync(path.join(FOLDER, `${name}-${index + 1}.txt`), textOf([...file.values()].flat()), {
    flag: 'wx',
  });
console.log(
  `Wrote ${files.length} file(s). Still without a sample: ${[...missing].join(', ') || 'nothing'}.`,
);
