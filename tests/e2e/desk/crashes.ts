import { expect, it } from '@jest/globals';
import { DeskRunner } from '#agent';
import type { Rig } from '../rig/rig.js';
import { gate } from '../rig/scripts.js';
import { answering, openDesk } from './desk.js';

export function crashes(rig: () => Rig) {
  it('answers a message whose leader was killed during the call, starts one mission, and charges the lost call', async () => {
    const model = gate();
    const desk = await openDesk(rig(), { desk: model.pass });
    await desk.say(desk.goal);
    await model.reached;
    for (const pid of await rig().pids('leader')) process.kill(pid, 'SIGKILL');
    await desk.say('/help');
    model.open();

    await desk.entry('result');
    await desk.entry('notice', /\/status/);
    const { missions, tokens } = await rig().client.conversations.get(desk.id);
    expect(missions).toHaveLength(1);
    expect(desk.asked()).toHaveLength(2);
    expect(tokens).toBeGreaterThan(desk.asked()[0]!.maxOutputTokens);
    expect((await desk.entries()).map(({ kind }) => kind).sort()).toEqual([
      'notice',
      'progress',
      'result',
      'said',
      'said',
      'started',
    ]);
  });

  it('gives up a message whose order has come back ten times, and answers the next', async () => {
    const model = gate();
    const desk = await openDesk(rig(), { desk: answering({ Reach: model.pass, Hello: { text: 'Hello.' } }) });
    await desk.say(desk.goal);
    await model.reached;
    await desk.say('Hello');
    await new DeskRunner(rig().link()).run(
      { kind: 'errand', owner: desk.id, job: 'turn-1' },
      { deliveries: 11, draining: new AbortController().signal },
    );
    await desk.entry('notice', /was given up/);
    model.open();
    await desk.entry('reply', /^Hello\./);
    expect((await rig().client.conversations.get(desk.id)).missions).toEqual([]);
  });
}
