import * as clack from '@clack/prompts';
import type { Mission, Missions, PersonRequest } from '#client';
import { Interrupted } from '../failures.js';
import { usd, whole } from '../input/values.js';
import { describeRequest } from '../text/describe-request.js';
import { oneLine, wrap } from '../text/layout.js';
import { safeText } from '../text/safe-text.js';
import { dropTypeAhead } from './type-ahead.js';

type Deed = () => Promise<unknown>;

/** One conversation with the person at the terminal, about one thing that a mission needs. */
export class Asking {
  private readonly id: string;
  private readonly stop: Deed;

  /** @param where Its signal takes the prompt away, and the methods then throw the signal's reason. */
  constructor(
    private readonly missions: Missions,
    private readonly mission: Mission,
    private readonly where: { output: NodeJS.WriteStream; signal: AbortSignal },
  ) {
    this.id = mission.id;
    this.stop = () => missions.stop(this.id);
  }

  /** Gives the command that the person chose, for the caller to send once the prompt can no longer be taken away. */
  async ask(): Promise<Deed> {
    await dropTypeAhead();
    this.where.signal.throwIfAborted();
    const { requests, status, waitingFor, reason } = this.mission;
    const [request] = requests;
    if (request) {
      const { title, body } = describeRequest(request);
      // An action is shown to the letter, with its spaces as they are.
      this.tell(title, request.action ? body : this.wrapped(body));
      if (request.kind === 'plan') return this.aboutPlan(request);
      return request.kind === 'action' ? this.aboutAction(request) : this.aboutQuestion(request);
    }
    this.tell(`The mission is ${status}`, this.wrapped(reason ?? ''));
    if (waitingFor === 'budget') return this.aboutBudget();
    const choice = await this.choose('What now?', {
      resume: status === 'paused' ? 'Resume' : 'Try again now',
      stop: 'Stop the mission',
    });
    return choice === 'stop' ? this.stop : () => this.missions.resume(this.id);
  }

  private async aboutPlan({ id: request }: PersonRequest): Promise<Deed> {
    const choice = await this.choose('Go ahead with this plan?', {
      approve: 'Approve',
      back: 'Send it back with a comment',
      cancel: 'Cancel the mission',
    });
    if (choice === 'approve') return () => this.missions.approve(this.id, { request });
    if (choice === 'cancel') return () => this.missions.stop(this.id, { reason: 'The plan was cancelled.' });
    const comment = await this.write('What should change?');
    return () => this.missions.reject(this.id, { request, comment });
  }

  private async aboutAction({ id: request }: PersonRequest): Promise<Deed> {
    const choice = await this.choose('Allow this action?', {
      refuse: 'Refuse',
      explain: 'Refuse, and say why',
      allow: 'Allow it once',
    });
    if (choice === 'allow') return () => this.missions.approve(this.id, { request });
    const comment = choice === 'explain' ? await this.write('Why not?') : undefined;
    return () => this.missions.reject(this.id, { request, comment });
  }

  private async aboutQuestion({ id: request, suggestions }: PersonRequest): Promise<Deed> {
    const labels = Object.fromEntries(suggestions.map((answer, index) => [index, oneLine(answer, 200)]));
    const choice =
      suggestions.length > 0 ? await this.choose('Your answer', { ...labels, own: 'Something else' }) : 'own';
    const text = suggestions[Number(choice)] ?? (await this.write('Your answer'));
    return () => this.missions.answer(this.id, { request, text });
  }

  private async aboutBudget(): Promise<Deed> {
    if ((await this.choose('What now?', { raise: 'Raise the budget', stop: 'Stop the mission' })) === 'stop')
      return this.stop;
    const { budget } = this.mission;
    const budgetUsd = await this.number('The cap in dollars', budget.usd, usd);
    const budgetTokens = await this.number('The cap in tokens', budget.tokens, whole(1, 1e13));
    return () => this.missions.changeSettings(this.id, { settings: { budgetUsd, budgetTokens } });
  }

  private wrapped(text: string): string {
    return wrap(text, (this.where.output.columns || 80) - 4);
  }

  private tell(title: string, body: string): void {
    clack.log.warn(safeText(`${title}\n${body}`), this.where);
  }

  private async choose<Choice extends string>(
    message: string,
    labels: Record<Choice, string>,
  ): Promise<Choice> {
    const options = Object.entries<string>(labels).map(([value, label]) => ({ value, label }));
    return this.given(await clack.select({ ...this.where, message, options })) as Choice;
  }

  private async write(message: string): Promise<string> {
    const validate = (text?: string) =>
      text?.trim() ? undefined : 'Write something, or press Ctrl-C to leave.';
    return this.given(await clack.text({ ...this.where, message, validate }));
  }

  private async number(name: string, present: number, parse: (text: string) => number): Promise<number> {
    function validate(text?: string): string | undefined {
      try {
        return text && parse(text) < present ? `Give at least ${present}.` : undefined;
      } catch (error) {
        return (error as Error).message;
      }
    }
    const text = this.given(
      await clack.text({ ...this.where, message: `${name} (Enter keeps ${present})`, validate }),
    );
    return text ? parse(text) : present;
  }

  /** While a prompt is open, Ctrl-C arrives as a key and not as a signal. */
  private given(answer: string | symbol): string {
    this.where.signal.throwIfAborted();
    if (typeof answer === 'symbol') throw new Interrupted();
    return answer;
  }
}
