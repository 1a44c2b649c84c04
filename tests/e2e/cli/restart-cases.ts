import { expect, test } from '@jest/globals';
import { MusterlogClient, type MissionEvent } from '#client';
import { gate } from '../rig/scripts.js';
import type { Stage } from './stage.js';
import { eventually } from './terminal.js';

export function restartCases(stage: Stage) {
  test('run and a command carry on, and a subscription has no gap and no duplicate', async () => {
    const working = gate();
    const goal = stage.goal({ worker: working.pass });
    const run = stage.json(['run', goal]);
    await working.reached;
    const { id } = (await Array.fromAsync(stage.client.missions.list())).find((one) => one.goal === goal)!;

    const retried = new Set<string>();
    const { missions } = new MusterlogClient({ ...stage.stack, onRetry: ({ code }) => retried.add(code) });
    const seen: MissionEvent[] = [];
    const watching = (async () => {
      for await (const event of missions.watchEvents(id)) {
        seen.push(event);
        if (event.type === 'missionEnded') return;
      }
    })();
    await eventually(
      () => seen.some(({ type }) => type === 'attemptStarted'),
      () => 'the first events',
    );

    process.kill(stage.stack.ps().find(({ name }) => name === 'gateway')!.pid, 'SIGKILL');
    await missions.changeSettings(id, { settings: { budgetUsd: 6 } });
    working.open();
    await watching;

    expect(await run).toMatchObject({ id, status: 'delivered' });
    expect(retried).toContain('UNREACHABLE');
    expect(seen).toEqual((await Array.fromAsync(missions.events(id))).slice(0, seen.length));
    expect(seen.filter(({ type }) => type === 'settingsChanged')).toHaveLength(1);
  });

  test('a subscription with a wrong token, or to no mission, fails at once', async () => {
    const stranger = new MusterlogClient({ url: stage.stack.url, token: 'wrong' });
    await expect(stranger.missions.wait('m-0')).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
    await expect(stage.client.missions.wait('m-0')).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });
}
