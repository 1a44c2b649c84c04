import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { ROOT } from '#programs';
import { call } from '#scripted-model';
import { eventually, team } from '../rig/rig.js';
import { calls, use, verdict } from '../rig/scripts.js';
import { inTurn, resultsOf, type Scene } from './scene.js';

const [SUM, ECHO, SLOW] = ['get-sum', 'echo', 'trigger-long-running-operation'];
const named = (tool: string) => `mcp__everything__${tool}`;
const GIVEN = { mcpServers: ['everything'] };

export function outsideTools(scene: Scene) {
  beforeAll(() => {
    const server = path.join(ROOT, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');
    const everything = { command: process.execPath, args: [server], tools: [SUM, ECHO, SLOW] };
    return writeFile(
      path.join(scene.rig.stack.home, 'mcp.json'),
      JSON.stringify({ mcpServers: { everything } }),
    );
  });

  test("the reference server's tools obey permissions, approvals, the output cap and the rules of evidence", async () => {
    const permissions = [
      { effect: 'allow', tool: named(ECHO) },
      { effect: 'deny', tool: named(SLOW) },
    ];
    const run = await scene.rig.start(
      {
        worker: inTurn(
          calls(
            call(named(SLOW)),
            call(named(ECHO), { message: 'x'.repeat(40_000) }),
            call(named(SUM), { a: 1, b: 2 }),
          ),
        ),
        verifier: inTurn(use(named(ECHO), { message: 'seen' }), verdict),
      },
      {
        team: team(
          { safety: 'strict' },
          { worker: { ...GIVEN, permissions }, verifier: { ...GIVEN, permissions } },
        ),
      },
    );
    const { requests } = await run.settled();
    expect([...requests.values()]).toMatchObject([{ kind: 'action', tool: named(SUM), risk: 'high' }]);
    await run.send({ type: 'approve' });
    expect((await run.until(({ ended }) => ended)).ended!.outcome).toBe('delivered');

    const worker = run.requests('worker').at(-1);
    expect(resultsOf(worker, named(SLOW))[0]).toContain('Your permissions forbid this call');
    expect(resultsOf(worker, named(ECHO))[0]).toMatch(
      /^<untrusted>\n[^]{20000,30000}<\/untrusted>\n\[\d+ more characters were cut/,
    );
    expect(resultsOf(worker, named(SUM))[0]).toContain('is 3');
    const [finding] = (await run.state()).reviews.get('review-1')!.panel[0]!.verdict!.findings;
    expect(finding!.evidence).toMatchObject([{ tool: named(ECHO) }]);
    expect(run.requests('leader')[0]!.tools).not.toContain(named(ECHO));
  });

  test('a call that a crash cut short is not made again, and an unknown server stops the start', async () => {
    const { rig } = scene;
    await expect(rig.start({}, { team: team({}, { worker: { mcpServers: ['nowhere'] } }) })).rejects.toThrow(
      /nowhere/,
    );
    const run = await rig.start(
      { worker: inTurn(use(named(SLOW), { duration: 100, steps: 1 })) },
      { team: team({}, { worker: GIVEN }) },
    );
    await eventually('the call has started', async () => (await run.events('toolStarted')).length > 0);
    for (const pid of await rig.pids('worker')) process.kill(pid, 'SIGKILL');
    expect((await run.settled()).status).toBe('delivered');
    expect(run.requests('worker')[1]!.latest).toContain('its outcome is unknown');
    expect(await run.events('toolStarted')).toHaveLength(1);
  });
}
