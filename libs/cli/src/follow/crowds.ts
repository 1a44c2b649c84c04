import type { Mission } from '#client';
import { CROWD, crowdedStages, progressOf } from '../text/describe-protocol.js';
import { oneLine } from '../text/layout.js';

const SETBACKS_TOLD = 10;

/** Keeps the story of a stage with many tasks, such as a batch's cases, to a few lines. */
export class Crowds {
  private readonly tasks = new Set<string>();
  private readonly tenths = new Map<string, number>();
  private setbacks = 0;

  /** The tasks of a stage that begins. The log can tell of them before the mission's state does. */
  add(tasks: { id: string }[]): void {
    if (tasks.length > CROWD) for (const { id } of tasks) this.tasks.add(id);
  }

  has(task: string | null): boolean {
    return task !== null && this.tasks.has(task);
  }

  /** Takes in the mission's state. Gives a line for each crowded stage that has passed another tenth. */
  progress(mission: Mission): string[] {
    return crowdedStages(mission).flatMap((stage) => {
      this.add(mission.tasks.filter((task) => task.stage === stage.id));
      const tenth = Math.floor((stage.done * 10) / stage.tasks);
      const before = this.tenths.get(stage.id) ?? 0;
      this.tenths.set(stage.id, tenth);
      return tenth > before ? `${oneLine(stage.title)}: ${progressOf(stage)}` : [];
    });
  }

  /** Whether no more setbacks are told. */
  get untold(): boolean {
    return this.setbacks > SETBACKS_TOLD;
  }

  /** What is to be said of a crowd's setback: the text itself for the first few, then one notice, then nothing. */
  setback(text: string, mission: string): string | undefined {
    this.setbacks += 1;
    if (this.setbacks <= SETBACKS_TOLD) return text;
    return this.setbacks === SETBACKS_TOLD + 1
      ? `More tasks have setbacks, which are left untold. To see them: musterlog status ${mission} --full`
      : undefined;
  }

  /** A new cycle may use the same ids for other tasks. */
  reset(): void {
    this.tasks.clear();
    this.tenths.clear();
    this.setbacks = 0;
  }
}
