import { rm } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { eventually } from '../rig/rig.js';
import { finish, use } from '../rig/scripts.js';
import { asking, type Scene } from './scene.js';

export function recovery(scene: Scene) {
  test('gets back its open missions and schedules while everything else runs on', async () => {
    const { client, stack, script } = scene.rig;
    const [question, over] = [
      await scene.rig.start(asking),
      await scene.rig.start({ leader: () => finish() }),
    ];
    const timing = { everySeconds: 86_400 };
    const { id: schedule } = await client.schedules.create({ goal: script({}).goal }, { timing });
    await client.schedules.pause(schedule);
    await Promise.all([question.settled(), over.settled()]);
    const sleeper = await scene.rig.start({
      leader: ({ step }) => (step === 0 ? use('sleep', { seconds: 10, reason: 'A nap' }) : finish()),
    });
    expect((await sleeper.settled()).status).toBe('sleeping');
    const describe = (id) => scene.withTemporal((temporal) => temporal.workflow.getHandle(id).describe());
    const { runId } = await describe(question.id);
    await eventually('the workflow has set its alarm', () =>
      scene.withTemporal(
        async (temporal) =>
          (await temporal.workflow.getHandle(sleeper.id).query('phase')).phase === 'sleeping',
      ),
    );

    const [pid] = await scene.rig.pids('temporal');
    process.kill(pid, 'SIGSTOP');
    await rm(path.join(stack.home, 'temporal'), { recursive: true });
    process.kill(pid, 'SIGKILL');

    await sleeper.until(({ ended }) => ended?.outcome === 'answered');
    const restored = await eventually('the waiting mission has a workflow', () => describe(question.id));
    expect([restored.status.name, restored.runId === runId]).toEqual(['RUNNING', false]);
    const scheduled = await eventually('the schedule is back', () =>
      scene.withTemporal((temporal) => temporal.schedule.getHandle(schedule).describe()),
    );
    expect(scheduled.state.paused).toBe(true);
    await expect(describe(over.id)).rejects.toMatchObject({ name: 'WorkflowNotFoundError' });
  });
}
