import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Command } from 'commander';
import { doctor, withStack } from '#launcher';
import { clientFor } from '../connect.js';
import { CommandFailure } from '../failures.js';
import { seeThrough } from '../follow/see-through.js';
import { checkFolders } from '../input/folders.js';
import { interruptible } from '../interruption.js';
import type { Output } from '../output.js';
import { withOutOption } from './run.js';
import { checkOutFile } from '../input/files.js';
import { text } from '../input/values.js';
import { saveExport } from './audit.js';

interface DemoOptions {
  out?: string;
  yes?: boolean;
  export?: string;
}

const LABEL = `Demo: the model is SCRIPTED. Its replies are written in advance, so it needs no key and costs nothing.
The rest is real: the stack, the tools, the sandbox and the test runs. Starting a stack of its own...`;

/** The script has three parts, and the default team's specialists would only stand by. */
const TEAM = {
  name: 'demo',
  members: [
    { id: 'lead', role: 'leader', name: 'Lead' },
    { id: 'worker', role: 'worker', name: 'Worker' },
    { id: 'verifier', role: 'verifier', name: 'Verifier' },
  ],
};

/** Settings that would lead the demo to the user's own stack or accounts. */
const PERSONAL =
  /^(MUSTERLOG_(?!(CACHE|SANDBOX)$)|NATS_|MONGODB_|TEMPORAL_|TELEGRAM_|SLACK_|FEISHU_)|_API_KEY$/;

/** An ordinary mission on an ordinary stack. Only the address of its model is special. */
async function demo(out: Output, options: DemoOptions, signal: AbortSignal): Promise<void> {
  const { DEMO_MISSION, DEMO_MODEL, demoFolder } = await import('#scripted-model');
  out.note(LABEL);
  const home = await mkdtemp(path.join(tmpdir(), 'musterlog-demo-'));
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !PERSONAL.test(name))),
    MUSTERLOG_MODEL: DEMO_MODEL,
    MUSTERLOG_HOME: home,
    MUSTERLOG_PORT: '0',
  };
  try {
    await withStack({ env }, async (stack) => {
      const sandbox = (await doctor(env)).find(({ name, ok }) => name === 'sandbox' && !ok);
      if (sandbox)
        throw new CommandFailure(
          `The demo runs real tests, and there is no sandbox: ${sandbox.found}\n${sandbox.cure ?? ''}`,
        );
      const client = clientFor(stack);
      const approvePlans = options.yes === true || !out.interactive;
      const { id } = await client.missions.start(
        { ...DEMO_MISSION, teamDefinition: TEAM, approvePlans },
        { dir: demoFolder(), signal },
      );
      await seeThrough(out, { client, temporary: true }, id, {
        folder: options.out,
        fromStart: true,
        disposable: true,
      });
      if (options.export !== undefined) out.note((await saveExport(client, id, options.export)).told);
    });
  } finally {
    await rm(home, { recursive: true, force: true, maxRetries: 3 });
  }
  out.note(
    '\nThat model was scripted. For a real one, set MUSTERLOG_MODEL and its key, and use `musterlog run`.',
  );
}

export function addDemoCommand(program: Command, out: Output): void {
  withOutOption(program.command('demo'))
    .description('run a real mission with a scripted model; it needs no key')
    .option('-y, --yes', 'approve its plan in advance')
    .option('--export <file>', 'a new file that receives its export, for `musterlog audit`', text)
    .action(async (options: DemoOptions) => {
      await checkFolders(options);
      if (options.export !== undefined) await checkOutFile(options.export);
      await interruptible((signal) => demo(out, options, signal));
    });
}
