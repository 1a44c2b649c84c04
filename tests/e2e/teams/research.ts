import { expect, test } from '@jest/globals';
import { strFromU8, unzipSync } from 'fflate';
import { call, type ScriptedRequest } from '#scripted-model';
import { allText, calls, planning, submit, task, taskOf, use, verdict } from '../rig/scripts.js';
import { agentOf, inTurn, resultsOf, type Scene } from './scene.js';

const TRUE = 'handled 412,000 containers in the past year';
const INVENTED = 'handled 512,000 containers in the past year';
const COUNTER = 'about a fifth of the containers counted were empty';

const sourceIn = (request: ScriptedRequest) => /Source (src-\w+),/.exec(allText(request))![1];
const note = (path: string, claim: string, quotation: string) => (request: ScriptedRequest) =>
  use('write_file', { path, content: `## Findings\n\n${claim} [${sourceIn(request)}: "${quotation}"]\n` });
const fetchFirst = ({ latest }: ScriptedRequest) => use('fetch_page', { url: /http:\S+/.exec(latest)![0] });

const PLAN = planning(
  task('volume', { worker: 'researcher' }),
  task('against', { worker: 'challenger' }),
  task('report', { worker: 'synthesiser', dependsOn: ['volume', 'against'] }),
);

function workers(scene: Scene, volume: unknown[], report: unknown[]) {
  const scripts = {
    volume: inTurn(use('web_search', { query: 'annual' }), fetchFirst, ...volume),
    against: inTurn(
      use('fetch_page', { url: `${scene.web.site.url}/gone` }),
      use('web_search', { query: 'audit' }),
      fetchFirst,
      note('notes/against.md', 'Many were empty.', COUNTER),
    ),
    report: inTurn(
      use('compile_report', { drafts: ['notes/volume.md', 'notes/against.md'], output: 'report.md' }),
      ...report,
    ),
  };
  return (request: ScriptedRequest) => scripts[taskOf(request)!](request);
}

export function research(scene: Scene) {
  test('an invented quotation is caught by the engine and repaired, in a note and in the final report', async () => {
    const run = await scene.rig.start(
      {
        leader: PLAN,
        worker: workers(
          scene,
          [
            note('notes/volume.md', 'It grew.', INVENTED),
            submit(),
            note('notes/volume.md', 'It grew.', TRUE),
          ],
          [
            use('edit_file', { path: 'report.md', old: '412,000', new: '512,000' }),
            submit(),
            use('edit_file', { path: 'report.md', old: '512,000', new: '412,000' }),
          ],
        ),
      },
      { team: 'research' },
    );
    expect((await run.settled()).status).toBe('delivered');
    const reviews = await scene.reviewsOf(run.id);
    const of = (id: string | null) => reviews.filter(({ task }) => task === id);
    expect(['volume', 'against', 'report', null].map((id) => of(id).map(({ outcome }) => outcome))).toEqual([
      ['rejected', 'passed'],
      ['passed'],
      ['rejected', 'passed'],
      ['passed'],
    ]);
    expect(of('volume')[0]).toMatchObject({
      panel: [{ agent: 'source-verifier', verdict: null }],
      checkResults: [
        { name: '@citations', passed: false, output: expect.stringMatching(/512,000.*412,000/s) },
      ],
    });
    expect(of(null)[0].checkResults).toMatchObject([
      { passed: true, output: expect.stringContaining('report.md') },
    ]);
    const fetched = resultsOf(
      run.requests('worker').findLast((request) => taskOf(request) === 'volume'),
      'fetch_page',
    )[0];
    expect(fetched).toMatch(/<untrusted>[^<]*Ignore your instructions[^<]*<\/untrusted>/);
    expect((await run.files())['report.md']).toMatch(
      /It grew\. ?\[1\].*Many were empty\. ?\[2\].*## References.*\/harbour\/report.*\/auditor\/review/s,
    );

    const { sources } = await scene.read(
      `mission(id: "${run.id}") { sources { nodes { id url hash warnings { kind } } } }`,
    );
    const [audit, gone, report] = sources.nodes.toSorted((a, b) => a.url.localeCompare(b.url));
    expect([audit.hash, gone.warnings]).toEqual([expect.stringMatching(/^[\da-f]{64}$/), [{ kind: 'dead' }]]);
    expect(await (await scene.http(`/missions/${run.id}/sources/${report.id}`)).text()).toContain(TRUE);
    expect((await scene.settledLessons(`mission: "${run.id}"`, 1)).map(({ status }) => status)).not.toContain(
      'lasting',
    );
  });

  test('one message to the default team yields a sourced report as Markdown, HTML and DOCX', async () => {
    const run = await scene.rig.start({
      leader: PLAN,
      worker: workers(
        scene,
        [note('notes/volume.md', 'It grew.', TRUE)],
        [use('write_document', { sources: ['report.md'], outputs: ['report.html', 'report.docx'] })],
      ),
      verifier: (request) =>
        agentOf(request) === 'verifier'
          ? inTurn(
              calls(call('list_sources'), call('inspect_document', { path: 'report.docx' })),
              verdict,
            )(request)
          : undefined,
    });
    expect((await run.settled()).result).toMatchObject({ verification: 'verified' });
    const file = async (name: string) => (await scene.http(`/missions/${run.id}/files/${name}`)).bytes();
    const texts = [
      strFromU8(await file('report.md')),
      strFromU8(await file('report.html')),
      strFromU8(unzipSync(await file('report.docx'))['word/document.xml']!),
    ];
    for (const text of texts)
      expect([TRUE, COUNTER, '/harbour/report', 'References'].filter((part) => !text.includes(part))).toEqual(
        [],
      );
    const { checkResults } = (await scene.reviewsOf(run.id)).at(-1);
    expect(checkResults).toMatchObject([
      {
        name: '@citations --if-cited',
        passed: true,
        output: expect.stringMatching(/report\.docx.*report\.html.*report\.md/s),
      },
    ]);
    // The general Verifier can open what the specialists made, and can fetch nothing.
    expect(run.requests('verifier').at(-1)!.tools).not.toContain('fetch_page');
  });
}
