import { expect, test } from '@jest/globals';
import { call } from '#scripted-model';
import { calls, planning, submit, task, taskOf, use, verdict } from '../rig/scripts.js';
import { inTurn, type Scene } from './scene.js';

const write = (path: string, content: string) => use('write_file', { path, content });
const make = (...sources: string[]) => use('write_document', { sources, outputs: ['plan.docx', 'plan.pdf'] });

export function documents(scene: Scene) {
  test('a missing section is caught in the final files, only that stage is redone, and the Evaluator sees the pages', async () => {
    const scripts = {
      outline: inTurn(
        write('outline.md', '## Costs\n\nWhat it takes.\n\n## Risks\n\nWhat could go wrong.\n'),
      ),
      costs: inTurn(write('sections/1.md', '## Costs\n\n| Item | EUR |\n| --- | --- |\n| Шкаф | 120 |\n')),
      risks: inTurn(write('sections/2.md', '## Risks\n\nThe delivery may be late.\n')),
      files: inTurn(make('sections/1.md'), submit(), make('sections/1.md', 'sections/2.md')),
    };
    const run = await scene.rig.start(
      {
        leader: planning(
          task('outline', { worker: 'planner' }),
          task('costs', {
            dependsOn: ['outline'],
            scope: ['sections/1.md'],
            checks: ['@document sections/1.md --section Costs --tables 1'],
          }),
          task('risks', { dependsOn: ['outline'], scope: ['sections/2.md'] }),
          task('files', { worker: 'formatter', dependsOn: ['costs', 'risks'] }),
        ),
        worker: (request) => scripts[taskOf(request)!](request),
        verifier: (request) =>
          taskOf(request) === 'files'
            ? inTurn(
                calls(
                  call('inspect_document', { path: 'plan.docx' }),
                  call('view_pages', { path: 'plan.pdf' }),
                ),
                verdict,
              )(request)
            : undefined,
      },
      { team: 'documents' },
    );
    const mission = await run.settled();
    expect(mission.status).toBe('delivered');
    expect([...mission.tasks.values()].map(({ attempts }) => attempts)).toEqual([1, 1, 1, 2]);
    const [rejected] = (await scene.reviewsOf(run.id)).filter(({ task }) => task === 'files');
    expect(rejected.panel).toEqual([{ agent: 'evaluator', verdict: null }]);
    expect(rejected.checkResults[0].output.match(/The section "Risks" is missing/g)).toHaveLength(2);
    const seen = run.requests('verifier').findLast((request) => taskOf(request) === 'files')!;
    expect(seen.latest).toContain('Шкаф');
    expect(seen.images).toEqual([{ width: expect.any(Number), height: expect.any(Number) }]);
  });
}
