// One mission from its owner's side, through the public API alone.
import { setTimeout as delay } from 'node:timers/promises';
import { hasEnded, MusterlogError, type MusterlogClient } from '#client';
import { inputOf, TASKS, type Caps, type Story } from './stories.ts';

export class Person {
  readonly story: Story;
  id?: string;
  /** Every cap that was given, with the time just before it was sent. */
  readonly caps: (Caps & { from: number })[] = [];
  /** How it last stood, or `undefined` once it is delivered. */
  unfinished?: string = 'Its start was never acknowledged.';
  /** Errors that the client does not sit out by itself. */
  readonly errors: string[] = [];
  private readonly missions: MusterlogClient['missions'];

  constructor(story: Story, client: MusterlogClient) {
    this.story = story;
    this.missions = client.missions;
  }

  /** Starts it, and does only what its story asks of a person: never a `resume`. */
  async seeThrough(signal: AbortSignal) {
    const { story, missions } = this;
    const keyed = (what: string) => ({ idempotencyKey: `${story.number} ${what}`, signal });
    this.caps.push({ ...story.caps[0]!, from: 0 });
    const { id } = await this.insist(() => missions.start(inputOf(story), keyed('start')), signal);
    this.id = id;
    this.unfinished = 'It was acknowledged, and never shown.';
    let approved = false;
    await this.insist(async () => {
      for await (const seen of missions.watch(id, { signal })) {
        this.unfinished =
          seen.status === 'delivered' ? undefined : `It is ${seen.status}. ${seen.reason ?? ''}`;
        if (hasEnded(seen)) return;
        const next = story.caps[this.caps.length];
        if (seen.waitingFor === 'person' && story.kind === 'asks' && !approved) {
          await missions.prompt(id, { text: story.remark, ...keyed('remark') });
          await missions.approve(id, keyed('approve'));
          approved = true;
        } else if (seen.waitingFor === 'budget' && next) {
          // What was seen may be from before the last raise.
          if ((await missions.get(id, { signal })).waitingFor !== 'budget') continue;
          const options = { settings: next, ...keyed(`raise ${this.caps.length}`) };
          this.caps.push({ ...next, from: Date.now() });
          await this.insist(() => missions.changeSettings(id, options), signal);
        }
      }
    }, signal);
  }

  /** What is missing from it, looked at afresh. */
  async loss(heardRemark: boolean) {
    const { id, story, missions } = this;
    if (id === undefined || this.unfinished !== undefined) return this.unfinished;
    try {
      const { status, result } = await missions.get(id);
      if (status !== 'delivered') return `It was delivered, and is now ${status}.`;
      if (result?.text !== story.deliverable) return 'It has the wrong deliverable.';
      for (const task of TASKS)
        if (String(await missions.file(id, `${task}.txt`)) !== story.fileOf(task))
          return `${task}.txt is wrong.`;
    } catch (error) {
      return String(error);
    }
    return story.kind === 'asks' && !heardRemark
      ? 'An acknowledged message never reached its Leader.'
      : undefined;
  }

  private async insist<Result>(action: () => Promise<Result>, signal: AbortSignal) {
    for (; ; await delay(1000, undefined, { signal })) {
      try {
        return await action();
      } catch (error) {
        if (!(error instanceof MusterlogError) || signal.aborted) throw error;
        this.errors.push(`${error.code}: ${error.message}`);
      }
    }
  }
}
