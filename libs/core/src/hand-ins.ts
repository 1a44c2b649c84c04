import { setTimeout as delay } from 'node:timers/promises';
import type { Cause, Mission, Thread, ThreadNews } from '#domain';
import { ENGINE, type PostOffice } from './post-office.js';

const GATHER_MS = 150;
/** With fewer turns under way there is little to gather. */
const BUSY_TURNS = 3;

/** The mission has had the work itself. The report only returns a loan and frees a seat, so nothing waits for it. */
export function canWait(
  mission: Mission | undefined,
  thread: Thread,
  { reports, closed }: ThreadNews,
): boolean {
  if (!mission || closed || thread.turn || thread.profile.task === undefined) return false;
  return mission.loans.size >= BUSY_TURNS && reports.every(({ outcome }) => outcome.kind === 'handedIn');
}

/** Reports parallel turns that end together in one commit, so that they do not hold up the commands that follow them. */
export class HandIns {
  private readonly gathering = new Map<string, { threads: ThreadNews[]; sent: Promise<unknown> }>();

  constructor(private readonly post: PostOffice) {}

  /** Resolves once it is stored. The commit's cause is the first of them. */
  async report(mission: string, news: ThreadNews, cause?: Cause): Promise<void> {
    let batch = this.gathering.get(mission);
    if (!batch) {
      const threads: ThreadNews[] = [];
      const sent = delay(GATHER_MS).then(() => {
        this.gathering.delete(mission);
        return this.post.send(mission, { type: 'reportThreads', threads }, { actor: ENGINE, cause });
      });
      this.gathering.set(mission, (batch = { threads, sent }));
    }
    batch.threads.push(news);
    await batch.sent;
  }
}
