import { expect, it } from '@jest/globals';
import { TimeoutError } from '@nats-io/transport-node';
import { JobRunner } from './job-runner.js';

/** The third delivery of a merge, as after two crashes, which fails in this way. */
function thirdTry(error) {
  const sent = [];
  const mission = { id: 'm-1', jobs: new Map([['job-1', { id: 'job-1', kind: 'merge', sources: [] }]]) };
  const missions = { load: async () => mission, execute: async (_, command) => sent.push(command) };
  const runner = new JobRunner({ missions }, { merge: () => Promise.reject(error) }, {}, { warn() {} });
  const context = { deliveries: 3, draining: new AbortController().signal };
  return { sent, result: runner.run({ kind: 'job', mission: 'm-1', job: 'job-1' }, context) };
}

it('asks a person about a fault that keeps coming', async () => {
  const { sent, result } = thirdTry(new Error('git is missing.'));
  expect([await result, sent]).toMatchObject(['done', [{ type: 'stallJob' }]]);
});

it('asks nobody about an outage of the log, and has the job run again', async () => {
  const { sent, result } = thirdTry(new TimeoutError());
  await expect(result).rejects.toThrow('timeout');
  expect(sent).toEqual([]);
});
