import { EvalError } from '../eval-error.js';
import type { RunFolder } from '../run/run-folder.js';
import { pageOf } from './page.js';
import { summarise, type Report } from './summary.js';

/** Reports on every trial in the folder, as it stands. */
export async function writeReport(folder: RunFolder): Promise<{ report: Report; page: string }> {
  const record = await folder.record();
  if (!record) throw new EvalError(`There is no evaluation in ${folder.path}.`);
  const report = summarise(record, await folder.trials());
  await folder.write('report.json', `${JSON.stringify(report, undefined, 2)}\n`);
  return { report, page: await folder.write('report.html', pageOf(report)) };
}
