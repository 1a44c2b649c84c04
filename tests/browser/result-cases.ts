import { expect, test } from '@jest/globals';
import { strFromU8, unzipSync } from 'fflate';
import { call, type ScriptedRequest } from '#scripted-model';
import { allText, calls, finish, plan, planning, task, taskOf, use } from '../e2e/rig/scripts.js';
import { button, downloaded, link, row, type App } from './rig.js';

const QUOTATION = 'handled 412,000 containers in the past year';
const TESTS = "import { test } from 'node:test';\ntest('adds', () => {});\n";
const FILES = {
  'AGENTS.md': 'Use arrow functions only.',
  'package.json': JSON.stringify({ scripts: { test: 'sh check.sh' } }),
  'check.sh': 'yes noise | head -9000; echo "not ok 1 - adds"; exit 1\n',
  'src/sums.js': 'export const add = (a, b) => a - b;\n',
  'src/sums.test.js': TESTS,
};
const CODING = { worker: 'developer', verifiers: ['reviewer'], alternative: 'sums', scope: ['src'] };
const write = (path: string, content: string) => call('write_file', { path, content });
const HAND_IN = call('submit_work', {
  summary: '## Why\nThe sign.\n## What could break\nNothing.\n## How to check\nRun it.',
});

export function resultCases(app: App) {
  test("the default team's code, sources and documents are shown with their evidence", async () => {
    const { site } = app;
    site.pages['/report'] = {
      title: 'Harbour <b>report</b>',
      paragraphs: [`The harbour ${QUOTATION}, which is nine per cent more than in the year before.`],
    };
    const work: Record<string, (request: ScriptedRequest) => unknown[]> = {
      plus: () => [
        calls(
          write('src/sums.js', 'export const add = (a, b) => a + b;\n'),
          write('src/sums.test.js', TESTS.replace("test('", "test.skip('")),
          HAND_IN,
        ),
      ],
      loop: () => [calls(write('src/loop.js', ''), HAND_IN)],
      report: (request) => [
        calls(
          call('fetch_page', { url: `${site.url}/report` }),
          call('fetch_page', { url: `${site.url}/gone` }),
        ),
        calls(
          write(
            'notes/draft.md',
            `## Findings\n\nIt grew. [${/Source (src-\w+),/.exec(allText(request))?.[1]}: "${QUOTATION}"]\n`,
          ),
          call('compile_report', { drafts: ['notes/draft.md'], output: 'report.md' }),
          call('write_document', { sources: ['report.md'], outputs: ['report.docx'] }),
        ),
      ],
    };
    const run = await app.rig.start(
      {
        leader({ step, latest }) {
          if (step === 0)
            return plan(
              task('plus', CODING),
              task('loop', CODING),
              task('report', { worker: 'synthesiser' }),
            );
          return latest.includes('These are alternatives')
            ? use('choose_approach', { task: 'plus', note: 'Simpler.' })
            : finish();
        },
        worker: (request) => work[taskOf(request)!]!(request)[request.step] as never,
      },
      { files: FILES },
    );
    expect(await run.settled()).toMatchObject({ status: 'delivered' });

    const { page, inspect } = await app.open(`/missions/${run.id}/result`);
    const repository = page.getByRole('region', { name: 'The repository' });
    await row(repository, 'Commands', 'npm test').getByText('from package.json').waitFor();
    await repository.getByText('1 failing test: adds').waitFor();
    await repository.getByRole('group', { name: 'npm test' }).locator('summary').click();
    expect(
      String((await downloaded(button(repository, 'Download the whole log'))).content).match(/noise/g),
    ).toHaveLength(9000);
    await repository.getByText('Its instructions for agents').click();
    await repository.getByText('Use arrow functions only.').waitFor();

    const source = row(page, 'Sources', 'Harbour <b>report</b>');
    await source.getByText(/^SHA-256 [\da-f]{64}$/).waitFor();
    expect(await source.getByRole('link').getAttribute('href')).toBe(`${site.url}/report`);
    expect(String((await downloaded(source.getByRole('button'))).content)).toContain(QUOTATION);
    await row(page, 'Sources', '/gone').getByText('Dead', { exact: true }).waitFor();
    const word = await downloaded(row(page, 'Documents', 'report.docx').getByRole('button'));
    expect([word.name, strFromU8(unzipSync(word.content)['word/document.xml']!)]).toEqual([
      'report.docx',
      expect.stringContaining(QUOTATION),
    ]);
    expect(String((await downloaded(button(page, 'Patch'))).content)).toContain(
      '+export const add = (a, b) => a + b;',
    );
    await page.getByText(`musterlog apply ${run.id}`).waitFor();
    await inspect('result-teams');

    await page.getByRole('button', { name: /Do loop.*Not chosen/ }).click();
    const drawer = page.getByRole('dialog');
    await button(drawer, 'Do plus Chosen').click();
    await drawer
      .getByRole('group', { name: '@tests' })
      .getByText(/sums\.test\.js/)
      .waitFor();
    await drawer.getByText('src', { exact: true }).waitFor();
    await inspect('task-alternatives');
    await page.keyboard.press('Escape');

    await link(page.getByRole('navigation', { name: 'Views' }), 'Agents').click();
    await page.getByRole('region', { name: 'What Developer did' }).waitFor();
    await inspect('panes-default');
    await button(page, 'Edit the team').click();
    await link(page, 'Structure').click();
    await page.locator('.react-flow__node', { hasText: 'Evaluator' }).scrollIntoViewIfNeeded();
    await inspect('editor-default');
  });

  test('a check that the environment broke is told from one that the work failed', async () => {
    const run = await app.rig.start(
      {
        leader: planning(task('fix', { checks: ['no-such-runner'], verifiers: ['reviewer'] })),
        worker: () => calls(HAND_IN),
      },
      { team: 'coding', files: { 'a.txt': '' } },
    );
    await run.settled();
    const { page } = await app.open(`/missions/${run.id}/run?task=fix`);
    await page
      .getByRole('group', { name: 'no-such-runner' })
      .getByText(/The environment is at fault.*A program is missing/)
      .waitFor();
    await run.send({ type: 'stop' });
  });
}
