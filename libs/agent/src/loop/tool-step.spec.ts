import { jest } from '@jest/globals';
import { ClaimedTurn } from './claimed-turn.js';
import { toolStep } from './tool-step.js';
import { TurnLost } from './turn-writer.js';

const pending = {
  key: '1.1',
  call: { name: 'run_command', arguments: '{"command":"deploy"}' },
  started: false,
};
const profile = {
  tools: [{ name: 'run_command' }],
  rules: [],
  safety: 'standard',
  environment: { allowedHosts: [] },
};
const thread = { id: 'thread-2', epoch: 1, turn: { runner: 'r' }, batch: [pending], profile };

/** The start of an unsafe tool is stored, and its acknowledgement takes ten seconds, after which the log shows `later`. */
function startSlowly(later) {
  const tool = jest.fn(async () => ({ key: pending.key, output: 'Done', isError: false }));
  const threads = {
    async execute() {
      jest.advanceTimersByTime(10_000);
      return { ok: true, state: thread, version: 2 };
    },
    load: async () => later,
  };
  const turn = new ClaimedTurn('m-1', thread, 1, { aggregates: { threads }, telemetry: { tool } });
  return { tool, step: toolStep(turn, pending) };
}

describe('an unsafe tool whose start is acknowledged late', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it('runs if the turn is still ours', async () => {
    const { tool, step } = startSlowly(thread);
    await step;
    expect(tool).toHaveBeenCalledTimes(1);
  });

  it.each([
    ['stopped', { ...thread, turn: undefined }],
    ['taken over', { ...thread, epoch: 2 }],
  ])('does not run if the turn was %s meanwhile', async (_, later) => {
    const { tool, step } = startSlowly(later);
    await expect(step).rejects.toThrow(TurnLost);
    expect(tool).not.toHaveBeenCalled();
  });
});
