import { styleText } from 'node:util';
import { createLogUpdate } from 'log-update';
import type { LiveThread, Mission, Task } from '#client';
import { describeOverhead } from '../text/describe-mission.js';
import { CROWD, currentStage } from '../text/describe-protocol.js';
import { count, describeUsage, dollars, duration, number, oneLine } from '../text/layout.js';
import { safeText } from '../text/safe-text.js';
import type { View } from './follow-mission.js';
import type { Line } from './narrator.js';

type Style = Parameters<typeof styleText>[0];

const FRAME_MS = 150;
const ACTIVITY_MS = 2000;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
/** In the order in which they get a row when there is not room for all. No mark means the spinner. */
const LOOKS: Record<Task['state'], { mark?: string; style: Style }> = {
  failed: { mark: '✗', style: 'red' },
  blocked: { mark: '!', style: 'red' },
  verifying: { style: 'magenta' },
  producing: { style: 'cyan' },
  pending: { mark: '·', style: 'dim' },
  done: { mark: '✓', style: 'green' },
  cancelled: { mark: '-', style: 'dim' },
};

/** A board of tasks and cost that is redrawn in place, below the lines that stay. */
export class LiveView implements View {
  private readonly board: ReturnType<typeof createLogUpdate>;
  private timers: NodeJS.Timeout[] = [];
  private mission?: Mission;
  private threads: LiveThread[] = [];
  private asking = false;

  constructor(
    private readonly stream: NodeJS.WriteStream,
    private readonly liveThreads: () => Promise<LiveThread[]>,
  ) {
    // Hiding the cursor would install signal handlers that end the process before its stack has stopped.
    this.board = createLogUpdate(stream, { showCursor: true });
  }

  show(mission: Mission, news: Line[]): void {
    this.mission = mission;
    if (news.length > 0) this.board.clear();
    for (const { at, text, tone } of news) {
      const [first = '', ...rest] = safeText(text).split('\n');
      const time = this.paint('dim', new Date(at).toTimeString().slice(0, 8));
      this.stream.write(
        `${[`${time} ${tone ? this.paint(tone, first) : first}`, ...rest].join('\n         ')}\n`,
      );
    }
    if (this.timers.length === 0) {
      this.timers = [
        setInterval(() => this.draw(), FRAME_MS),
        setInterval(() => void this.askThreads(), ACTIVITY_MS),
      ];
    }
    this.draw();
  }

  hide(): void {
    for (const timer of this.timers.splice(0)) clearInterval(timer);
    this.board.clear();
    this.board.done();
  }

  /** Activity is in no event, so it has to be asked for. The board does without it if that fails. */
  private async askThreads(): Promise<void> {
    if (this.asking) return;
    this.asking = true;
    this.threads = this.mission?.status === 'sleeping' ? [] : await this.liveThreads().catch(() => []);
    this.asking = false;
  }

  private paint(style: Style, text: string): string {
    return styleText(style, text, { stream: this.stream });
  }

  private draw(): void {
    if (!this.mission) return;
    const { id, status, reason, startedAt, tasks, usage, budget, overhead, protocol } = this.mission;
    const width = (this.stream.columns || 80) - 1;
    const spinner =
      status === 'sleeping' ? 'z' : SPINNER.charAt(Math.floor(Date.now() / FRAME_MS) % SPINNER.length);
    const rank = (task: Task) => Object.keys(LOOKS).indexOf(task.state);
    const room = Math.min(Math.max((this.stream.rows || 24) - 9, 1), CROWD);
    const shown = new Set(tasks.toSorted((a, b) => rank(a) - rank(b)).slice(0, room));
    const stage = protocol && currentStage(protocol);
    const idWidth = Math.min(Math.max(...[...shown].map((task) => task.id.length)), 24);
    const rows = tasks
      .filter((task) => shown.has(task))
      .map((task) => {
        const { mark = spinner, style } = LOOKS[task.state];
        const head = `  ${mark} ${oneLine(task.id, idWidth).padEnd(idWidth)}  ${task.state.padEnd(9)}`;
        const about = [
          task.title,
          task.attempts > 1 && `attempt ${task.attempts}`,
          !LOOKS[task.state].mark && this.activity(task.id),
        ];
        return `${this.paint(style, head)}  ${oneLine(about.filter(Boolean).join(' · '), width - head.length - 2)}`;
      });
    const elapsed = duration((Date.now() - Date.parse(startedAt)) / 1000);
    const cap = usage.usd === null ? count(budget.tokens, 'token') : dollars(budget.usd);
    const heading = [`${spinner} ${status}`, elapsed, id, reason ?? this.activity(null)]
      .filter(Boolean)
      .join(' · ');
    this.board(
      [
        '',
        this.paint('bold', oneLine(heading, width)),
        ...(stage ? [`  ${oneLine(stage, width - 2)}`] : []),
        ...rows,
        ...(shown.size < tasks.length ? [`  and ${number(tasks.length - shown.size)} more`] : []),
        ...[`${describeUsage(usage)} · cap ${cap}`, describeOverhead(overhead) ?? []]
          .flat()
          .map((line) => `  ${this.paint('dim', oneLine(line, width - 2))}`),
      ].join('\n'),
    );
  }

  private activity(task: string | null): string | undefined {
    const thread = this.threads.find(
      (one) => one.task === task && ['thinking', 'tool'].includes(one.activity),
    );
    if (!thread) return undefined;
    const who = thread.persona === null ? thread.agent : `${thread.persona} (simulated)`;
    return `${who}: ${thread.activity === 'tool' ? (thread.detail ?? 'tool') : 'thinking'}`;
  }
}
