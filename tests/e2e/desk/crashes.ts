import { expect, it } from '@jest/globals';
import type { Rig } from '../rig/rig.js';
import { gate } from '../rig/scripts.js';
import { openDesk } from './desk.js';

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
}
