import type { Command } from 'commander';
import { MusterlogError, type CheckResult, type Missions, type Source } from '#client';
import { withExisting } from '../connect.js';
import type { Output } from '../output.js';
import { describeOutcome } from '../text/describe-checks.js';
import { indent, lines, listing, localTime, oneLine } from '../text/layout.js';

/** `review` is null for a check on the untouched files. */
type CheckRun = CheckResult & { review: string | null; task: string | null; attempt: number | null };

function describeSource({ id, title, url, primary, fetchedBy, fetchedAt, warnings }: Source): string {
  const details = [
    url,
    `${primary ? 'primary, ' : ''}by ${fetchedBy}, ${localTime(fetchedAt)}`,
    ...warnings.map(({ kind, text }) => `${kind}: ${text}`),
  ];
  return lines(
    oneLine(id === null ? 'Not fetched' : `${id}: ${title ?? 'no title'}`),
    ...details.map((line) => indent(oneLine(line))),
  );
}

async function checkRuns(missions: Missions, id: string): Promise<CheckRun[]> {
  const [baseline, reviews] = await Promise.all([
    missions.baseline(id),
    Array.fromAsync(missions.reviews(id)),
  ]);
  return [
    ...(baseline ?? []).map((check) => ({ ...check, review: null, task: null, attempt: null })),
    ...reviews.flatMap(({ id: review, task, attempt, checkResults }) =>
      checkResults.map((check) => ({ ...check, review, task, attempt })),
    ),
  ];
}

function subjectOf({ review, task, attempt }: CheckRun): string {
  if (review === null) return 'untouched files';
  return task === null ? 'deliverable' : `${task}, attempt ${String(attempt)}`;
}

export function addEvidenceCommands(program: Command, out: Output): void {
  const read = <Result>(id: string, work: (missions: Missions) => Promise<Result>) =>
    withExisting(out, 'mission', id, ({ client }) => work(client.missions));

  program
    .command('sources <id> [source]')
    .description("list the pages that a mission fetched, or print one's stored text")
    .action((id: string, wanted: string | undefined) =>
      read(id, async (missions) => {
        const all = await Array.fromAsync(missions.sources(id));
        if (wanted === undefined) {
          out.result(all, all.map(describeSource).join('\n') || 'None.');
          return;
        }
        const source = all.find((one) => one.id === wanted);
        if (!source) throw new MusterlogError('NOT_FOUND', `This mission has no source ${wanted}.`);
        const text = await missions.sourceText(id, wanted);
        out.result({ ...source, text }, lines(describeSource(source), '', indent(text)));
      }),
    );

  program
    .command('log <id> [log]')
    .description("list a mission's checks, or print the whole output of one that was cut down")
    .action(async (id: string, log: string | undefined) => {
      if (log !== undefined) {
        const text = await read(id, (missions) => missions.checkLog(id, log));
        return out.result({ id, log, text }, text.trimEnd());
      }
      const runs = await read(id, (missions) => checkRuns(missions, id));
      out.result(
        runs,
        listing(
          runs,
          {
            ON: subjectOf,
            CHECK: ({ name }) => name,
            OUTCOME: describeOutcome,
            LOG: (run) => run.log ?? '-',
          },
          64,
        ),
      );
    });
}
