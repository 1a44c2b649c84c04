import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { ROOT } from '#programs';

// Open missions outlive releases. Add to these histories, and never replace one: see CONTRIBUTING.md.
const FOLDER = path.join(ROOT, 'tests/integration/workflow-histories');
const workflowBundle = { codePath: path.join(ROOT, 'dist/workflow-bundle.js') };
const read = (file: string) => JSON.parse(readFileSync(path.join(FOLDER, file), 'utf8'));

Runtime.install({ logger: new DefaultLogger('ERROR') });

describe('saved workflow histories', () => {
  it.each(readdirSync(FOLDER))("%s replays on today's code", async (file) => {
    await expect(Worker.runReplayHistory({ workflowBundle }, read(file))).resolves.toBeUndefined();
  });

  it('do not replay once a step differs', async () => {
    const history = read('mission-sleeps.json');
    const scheduled = history.events.find((event) => event.activityTaskScheduledEventAttributes);
    scheduled.activityTaskScheduledEventAttributes.activityType.name = 'renamed';
    await expect(Worker.runReplayHistory({ workflowBundle }, history)).rejects.toThrow(/nondeterminism/i);
  });
});
