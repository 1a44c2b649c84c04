import { hasEnded, unpackFolder, type Mission } from '#client';
import type { Gateway } from '../connect.js';
import { CommandFailure, EXIT, explain } from '../failures.js';
import { interruptible } from '../interruption.js';
import type { Output } from '../output.js';
import { describeMission, missionJson } from '../text/describe-mission.js';
import { nextSteps } from '../text/describe-request.js';
import { shellWord } from '../text/layout.js';
import { followMission } from './follow-mission.js';

export interface Following {
  /** Receives the workspace once the mission has ended. */
  folder?: string;
  /** The folder that it started from, where this command knows it. */
  dir?: string;
  fromStart?: boolean;
  /** The mission is thrown away with its stack, so there is no command to go on with. */
  disposable?: boolean;
}

function exitCodeOf(mission: Mission): number {
  if (!hasEnded(mission)) return EXIT.held;
  return mission.status === 'delivered' || mission.status === 'answered' ? EXIT.ok : EXIT.failed;
}

function hasChangesToApply({ status, base, result }: Mission, dir: string | undefined): boolean {
  return status === 'delivered' && (dir !== undefined || base !== 'empty') && result?.snapshot !== base;
}

/** Follows a mission, saves its files, prints how it stands, and sets the exit code. */
export async function seeThrough(
  out: Output,
  { client: { missions }, temporary }: Gateway,
  id: string,
  { folder, dir, fromStart, disposable }: Following,
): Promise<void> {
  const outOption = folder === undefined ? '' : ` --out ${shellWord(folder)}`;
  const wait = `wait ${id}${outOption}`;
  if (fromStart) out.progress.write(`Mission ${id} started\n`);
  const mission = await interruptible((signal) =>
    followMission(out, missions, id, { fromStart, signal }),
  ).catch((error: unknown) => {
    if (!disposable && explain(error).exitCode !== EXIT.usage) {
      const fate = temporary
        ? 'Stopping the stack. The mission is kept, and goes on with'
        : 'The mission is not stopped. To follow it again';
      out.note(`${fate}: musterlog ${wait}`);
    }
    throw error;
  });

  const saving = folder !== undefined && hasEnded(mission);
  try {
    if (saving) await unpackFolder(await missions.workspace(id), folder);
  } catch (error) {
    const cure = disposable
      ? ''
      : `\nThey are kept. To fetch them: musterlog download ${id} --out NEW_FOLDER`;
    throw new CommandFailure(
      `The mission is ${mission.status}, but its files were not saved. ${explain(error).message}${cure}`,
    );
  }

  out.exitCode = exitCodeOf(mission);
  out.result(missionJson(mission), `${fromStart || out.interactive ? '\n' : ''}${describeMission(mission)}`);
  if (saving)
    out.note(
      `\n${out.exitCode === EXIT.ok ? 'The files are' : 'The work that was verified so far is'} in ${folder}`,
    );
  else if (disposable) return;
  else if (!hasEnded(mission)) out.note(`\n${nextSteps(mission, wait)}`);
  else if (mission.status === 'delivered' && mission.snapshot !== 'empty')
    out.note(`\nTo get its files: musterlog download ${id} --out DIR`);
  if (!disposable && hasChangesToApply(mission, dir))
    out.note(`To merge them into your repository: musterlog apply ${id} --dir ${shellWord(dir ?? 'DIR')}`);
}
