// A batch of 100 cases and one of 1,000, whose model answers at once. What is left is the engine's own time.
import { startRig } from '../e2e/rig/rig.ts';
import { submit, task, use } from '../e2e/rig/scripts.ts';

const PLAN = {
  protocol: { name: 'batch' },
  cases: { rows: 'rows.csv' },
  criteria: ['All are done'],
  tasks: [task('each')],
};

export default async function batch() {
  const rig = await startRig();
  console.log('\nA batch, each case with a Worker and a Verifier; scripted model, 8 at once');
  try {
    for (const cases of [100, 1000]) {
      const rows = ['Name,Amount', ...Array.from({ length: cases }, (_, index) => `Item ${index},${index}`)];
      const start = performance.now();
      const run = await rig.start(
        { leader: ({ step }) => (step === 0 ? use('submit_plan', PLAN) : undefined), worker: () => submit() },
        {
          files: { 'rows.csv': rows.join('\n') },
          limits: { maxCases: 1000 },
          budgetUsd: 1000,
          budgetTokens: 1e9,
        },
      );
      const { status, reason } = await rig.client.missions.wait(run.id);
      if (status !== 'delivered') throw new Error(`The mission is ${status}: ${reason}`);
      const ms = performance.now() - start;
      const calls = run.requests().length;
      console.log(
        `  ${String(cases).padEnd(5)} ${(ms / 1000).toFixed(1)} s, ${calls} calls, ${(ms / cases).toFixed(0)} ms for each case`,
      );
    }
  } finally {
    await rig.stop();
  }
}
