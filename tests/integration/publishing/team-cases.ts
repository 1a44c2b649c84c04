import { describe, expect, it } from '@jest/globals';
import { type CheckSubject, documentCheck } from '#core';
import { EMPTY_SNAPSHOT } from '#domain';
import { documentTools, ToolError } from '#agent';
import { OWNER, read, service } from '../workspace/fixtures.js';
import { publisher, written } from './rig.js';
import { DEPOT_SVG, fenced } from './sample.js';

const { workspaces, open, snapshotOf } = service();
const { signal } = new AbortController();
const OUTLINE = '# Plan\n\n## 1. Aims\n\n## 2. Costs & risks\n';

async function submitted(files: Record<string, string | Uint8Array>, base = EMPTY_SNAPSHOT) {
  const snapshot = await snapshotOf(files, base);
  const subject = {
    mission: { id: OWNER },
    review: { base, snapshot },
    workspace: open(snapshot),
    workspaces,
    signal,
  };
  return (...args: string[]) => documentCheck(publisher)(args, subject as CheckSubject);
}

describe('@document', () => {
  it('serves each stage, and says what is wrong', async () => {
    const check = await submitted({
      'outline.md': OUTLINE,
      'sections/aims.md': '## Aims\n\nEn todo caso, `TODO` is code.',
      'sections/costs.md': '## Costs and risks\n\n### Rent\n\n### Staff\n\nAbout TBD people. ![Map](map.png)',
      'short.docx': (await written('## Aims\n\nText.', 'docx')).content,
      'whole.pdf': (
        await written(
          '---\ncontents: true\n---\n## Aims\n\nText.\n\n## Costs and Risks\n\n|a|\n|-|\n|1|',
          'pdf',
        )
      ).content,
    });
    expect(await check('outline.md', '--allow-empty', '--section', 'Aims')).toMatchObject({ passed: true });
    expect((await check('outline.md')).output).toContain('The section "1. Aims" is empty.');
    expect(await check('sections/*.md')).toEqual({
      passed: false,
      output: [
        'sections/aims.md: 1 heading, 0 tables, 0 charts, 0 images, 7 words.',
        'sections/costs.md fails:',
        '- The section "Rent" is empty.',
        '- A placeholder is left: "About TBD people."',
        '- The image sections/map.png or map.png is missing.',
      ].join('\n'),
    });
    const demands = ['--sections-from', 'outline.md', '--tables', '1', '--contents', '--min-words', '5'];
    expect(await check('whole.pdf', ...demands, '--max-pages', '1')).toMatchObject({ passed: true });
    expect((await check('whole.pdf', '--max-pages', '0')).output).toContain('may have at most 0');
    const { passed, output } = await check('short.docx', 'gone.pdf', ...demands, '--charts', '1');
    expect(passed).toBe(false);
    expect(output).toMatch(
      /"2. Costs & risks" is missing.*headings are "Aims".*0 tables.*0 charts.*2 words.*no table of contents.*gone.pdf fails:\n- The file is missing/s,
    );
    for (const args of [['--contents'], ['whole.pdf', '--tables', 'two'], ['whole.pdf', '--nope']]) {
      expect(await check(...args)).toEqual({
        passed: false,
        output: expect.stringContaining('Use: @document'),
      });
    }
  });

  it('flags a section that was taken out of the outline', async () => {
    const check = await submitted(
      { 'outline.md': '## Aims', 'a.md': '## Aims\n\nText.' },
      await snapshotOf({ 'outline.md': OUTLINE }),
    );
    expect((await check('a.md', '--sections-from', 'outline.md')).flags).toEqual([
      expect.stringContaining('"2. Costs & risks" out of the outline'),
    ]);
  });

  it('with --changed, checks each changed document, and holds only final files to the outline', async () => {
    const args = ['--changed', '--sections-from', './outline.md'];
    const aims = '## Aims\n\n|a|\n|-|\n|1|';
    const base = await snapshotOf({ 'old.md': 'TODO' });
    const parts = {
      'outline.md': OUTLINE,
      'front.md': '---\ncontents: true\n---\n',
      'sections/1.md': aims,
      'costs.xlsx': (await written(aims, 'xlsx')).content,
      'notes.txt': 'TODO',
    };
    const good = await submitted({ ...parts, 'plan.md': `${aims}\n\n## Costs and risks\n\nFew.` }, base);
    expect(await good(...args)).toEqual({
      passed: true,
      output: expect.stringContaining('plan.md: 2 headings'),
    });

    const faulty = {
      'plan.md': `---\ntitle: Plan\n---\n${aims}\n\n---`,
      'plan.html': '<h2>Aims</h2><p>Text.</p>',
    };
    const { output } = await (
      await submitted({ ...parts, ...faulty, 'sections/2.md': 'TBD' }, base)
    )(...args);
    expect(output.match(/^\S+(?= fails:)/gm)).toEqual(['plan.html', 'plan.md', 'sections/2.md']);
    expect(output.match(/"2. Costs & risks" is missing/g)).toHaveLength(2);
    expect(output).toContain('keep it under sections/');

    const short = await submitted(faulty, base);
    expect(await short(...args)).toMatchObject({ passed: true });
    expect((await short('plan.md', ...args.slice(1))).output).toBe('The outline ./outline.md is missing.');
    expect((await (await submitted({}, base))('--changed')).flags).toEqual([
      'The submission: It changed no document.',
    ]);
  });

  it('with no path, fails only a damaged PDF or office file that was changed', async () => {
    const base = await snapshotOf({ 'old.pdf': 'not a PDF' });
    const code = {
      'README.md': `---\n: [\n---\n## TODO\n${fenced('chart', '?')}`,
      'view.html': '<a href="#{{id}}"',
    };
    expect(await (await submitted(code, base))()).toMatchObject({ passed: true });
    expect(await (await submitted({ 'new.DOCX': 'text' }, base))()).toEqual({
      passed: false,
      output: expect.stringMatching(/^new.DOCX fails:\n- Damaged/),
    });
  });
});

describe('the document tools', () => {
  it('write, inspect and show a document', async () => {
    const workspace = open();
    const images: Uint8Array[] = [];
    const context = {
      workspace,
      signal,
      publisher,
      acceptsImages: true,
      showImage: async (png: Uint8Array) => void images.push(png),
    };
    const { write_document: write, inspect_document: inspect, view_pages: view } = documentTools;
    const example = /```chart.*?```/s.exec(write.description)![0];
    await workspace.writeFile('parts/a.md', `# Aims\n\nText.\n\n![Depot](depot.svg)\n\n${example}`);
    await workspace.writeFile('parts/b.md', '# Costs');
    await workspace.writeFile('parts/depot.svg', DEPOT_SVG);
    const sources = ['parts/a.md', './parts/b.md'];

    expect(await write.run({ sources, outputs: ['out/r.md', 'r.pdf'] }, context)).toMatch(
      /Wrote out\/r-chart-1.svg.*Wrote r.pdf: 1 page, 2 headings, 0 tables, 1 chart, 1 image.*"Costs" is empty/s,
    );
    expect(await read(workspace, 'out/r.md')).toContain('![Depot](../parts/depot.svg)');
    await expect(write.run({ sources, outputs: ['parts/b.md'] }, context)).rejects.toThrow(
      'would be overwritten',
    );
    await expect(write.run({ sources, outputs: ['x.html', 'x.odt'] }, context)).rejects.toThrow(ToolError);
    expect(await workspace.listFiles('.')).not.toContain('x.html');

    expect(await inspect.run({ path: 'r.pdf' }, context)).toMatch(/Costs \(EMPTY\).*Text:\nAims\nText\./s);
    expect(await inspect.run({ path: 'r.pdf', offset: 2 }, context)).toMatch(/^Text\./);
    expect(await view.run({ path: 'r.pdf' }, context)).toBe('r.pdf has 1 page. Shown, in this order: 1.');
    expect(
      images.map((png) => [Buffer.from(png).toString('latin1', 1, 4), Buffer.from(png).readUInt32BE(16)]),
    ).toEqual([['PNG', 1000]]);
    await expect(view.run({ path: 'r.pdf', pages: [9] }, context)).rejects.toThrow('has only 1 page');
    await expect(view.run({ path: 'r.pdf' }, { ...context, acceptsImages: false })).rejects.toThrow(
      'inspect_document',
    );
  });
});
