import { describe, expect, it } from '@jest/globals';
import { digest } from '../log/ids.js';
import { checkReport, citesSources, compileReport, Quotable, readReport, reportFlags } from './index.js';
import { inlineCitations } from './inline-citations.js';

describe('a quotation', () => {
  it.each([
    ['The  pumps\nran all\u00A0night.', 'The pumps ran all night'],
    ['It’s a “fair” result — mostly', 'It\'s a "fair" result - mostly'],
    ['from 10–20 units a day', 'from 10-20 units a day'],
    ['it fell to −5 degrees overnight', 'it fell to -5 degrees'],
    ['the ﬁnal cafe\u0301 sold CO₂ daily', 'the final café sold CO2'],
    ['an inter-\nnational and well-\nknown stan\u00ADdard', 'an international and well-known standard'],
    ['an international and well-known standard', 'an inter-\nnational and well-\nknown standard'],
    ['The pumps ran all night and failed', 'The pumps ran all night.'],
    ['The pumps, which are old, ran all night', '… The pumps […] ran all night...'],
    ['He paused... then said it worked', 'He paused… then said it'],
    ['unsafe to drink here. It is safe to drink here', 'safe to drink here'],
    ['It ended. 5 pumps ran all night', '5 pumps ran all night'],
    ['研究表明，热泵在零下\n二十度仍能工作。', '热泵在零下二十度仍能工作'],
    ['ผลการศึกษาพบว่าเครื่องทำงานได้ดีมาก', 'พบว่าเครื่องทำงานได้ดี'],
    ['Насосы работали «всю ночь» подряд', 'Насосы работали "всю ночь"'],
    ['\u200Fعملت المضخات طوال الليل دون توقف', 'عملت المضخات طوال الليل'],
    ['पंप पूरी रात चलते रहे और बंद हुए', 'पंप पूरी रात चलते रहे'],
  ])('is in %j as %j', (text, quotation) => {
    expect(new Quotable(text).problemWith(quotation)).toBeUndefined();
  });

  it.each([
    ['output rose by 12% last year', 'output rose by 21% last year'],
    ['output rose by 1.5 tonnes', 'output rose by 15 tonnes'],
    ['output rose by 1. 5 firms left', 'output rose by 1.5 firms'],
    ['the output rose by 12.5 tonnes', 'the output rose by 12'],
    ['the output rose by 12 000 tonnes', 'the output rose by 12'],
    ['about 12.5 tonnes were sold there', '5 tonnes were sold there'],
    ['it makes 10–20 units every day', '20 units every day'],
    ['it was -5 degrees in the hall', '5 degrees in the hall'],
    ['it was -5 degrees in the hall', 'it was 5 degrees in the hall'],
    ['it was -5 degrees in the hall', 'it was - 5 degrees in the hall'],
    ['there are 10² cells in it', 'there are 102 cells in it'],
    ['it is unsafe to drink the water', 'safe to drink the water'],
    ['a non-toxic paint was used there', 'toxic paint was used there'],
    ["the old pumps really can't run", 'the old pumps really can'],
    ['the cure is nowhere to be had', 'the cure is now here'],
    ['she chose to re-sign last week', 'she chose to resign last week'],
    ['the US team won the prize', 'the us team won the prize'],
    ['the drug did not reduce the pain', 'the drug did ... reduce the pain'],
    ['sales rose by 4% and costs by 40% overall', 'sales rose by ... 40% overall'],
    [`the pumps ran ${'very '.repeat(45)}well all night`, 'the pumps ran ... well all night'],
    ['the pumps ran well all night', 'well all night ... the pumps ran'],
    ['热泵在零下二十度仍能工作', '热泵在零下三十度仍能工作'],
    ['二十度仍能正常稳定工作', '十度仍能正常稳定工作'],
  ])('is not in %j as %j', (text, quotation) => {
    expect(new Quotable(text).problemWith(quotation)).toMatch(/is not in the source/);
  });

  it('is judged even in a page that only repeats itself', () => {
    expect(new Quotable('so so '.repeat(50_000)).has('so so so ... so so ... so no')).toBe(false);
  });

  it('must be long enough to show something, and a miss shows the real words', () => {
    const text = new Quotable(
      `${'Other matters were discussed. '.repeat(50)}Output rose by 12% in the north. ${'More. '.repeat(50)}`,
    );
    for (const short of ['rose by 12%', '', '... ... ...', '热泵'])
      expect(text.problemWith(short)).toMatch(/too short/);
    expect(text.problemWith(`${'word '.repeat(200)}x`)).toMatch(/over 1000 characters/);
    expect(text.problemWith('Output grew by 21% in the north')).toMatch(
      /nearest passage is: ".*Output rose by 12% in the north/,
    );
    expect(text.problemWith('Zebras juggle quickly backwards')).toMatch(/Nothing in the source is like it/);
  });
});

describe('an inline citation', () => {
  const read = (text) =>
    inlineCitations(text).flatMap(({ cites }) =>
      cites.map(({ source, quotations }) => [source, ...quotations.map((readings) => readings.at(-1))]),
    );

  it.each([
    '[src-1a2b3c: "a b"]',
    '[src-1a2b3c "a b"]',
    '[SRC-1A2B3C, “a b”]',
    "[src-1a2b3c — 'a b']",
    '(src-1a2b3c: "a b")',
    '【src-1a2b3c：「a b」】',
    '[Source: src-1a2b3c, p. 3: «a b»]',
    '[^src-1a2b3c: "a b", p. 3]',
    '[[src-1a2b3c: „a b“]]',
    '\\[src-1a2b3c: \\"a b\\"\\]',
    '`[src-1a2b3c: "a b"]`',
    '[`src-1a2b3c`: *"a b"*]',
    '[src-1a2b3c: a b]',
    '["a b", src-1a2b3c]',
  ])('may be written %s', (form) => {
    expect(read(`So ${form}.`)).toEqual([['src-1a2b3c', 'a b']]);
    expect(inlineCitations(form)).toMatchObject([{ start: 0, end: form.length }]);
  });

  it('may hold marks, brackets, several quotations and several sources, or follow its quotation', () => {
    expect(read('[src-aaaaaa: "he said "no", "never" [3] and ["x"] too"]')).toEqual([
      ['src-aaaaaa', 'he said "no", "never" [3] and ["x"] too'],
    ]);
    expect(read('[src-aaaaaa: "a", "b"; doc-bbbbbb: "c"]')).toEqual([
      ['src-aaaaaa', 'a', 'b'],
      ['doc-bbbbbb', 'c'],
    ]);
    expect(read('It says "a b" [src-aaaaaa]. More [src-bbbbbb].')).toEqual([
      ['src-aaaaaa', 'a b'],
      ['src-bbbbbb'],
    ]);
    expect(['see (doc-comments)', '[src-folder](a)', 'src-1a2b3c', '[src-1: "a"]'].map(citesSources)).toEqual(
      [false, false, false, true],
    );
  });
});

const sourceOf = (id, title, text, more = {}) => [
  id,
  {
    id,
    title,
    text: new Quotable(text),
    hash: digest(64, id),
    fetched: { url: `https://${id}.example/a_b?x=1`, at: 0 },
    primary: true,
    warnings: [],
    ...more,
  },
];
const SOURCES = new Map([
  sourceOf(
    'src-aaaaaa',
    'Field trial',
    'The pumps kept working at minus twenty degrees. Bills fell by 12% | on *average* [3] in “cold” homes.',
  ),
  sourceOf(
    'src-bbbbbb',
    '<img src=x> [Digest](http://x.example)',
    'Everyone says that the pumps are great.',
    {
      primary: false,
      warnings: [{ kind: 'notPrimary', text: 'Not primary: it is an aggregator.' }],
    },
  ),
]);
const A = '[src-aaaaaa: "kept working at minus twenty degrees"]';
const A2 = '[src-aaaaaa: "fell by 12% | on *average* [3] in “cold” homes"]';
const B = '[src-bbbbbb: "the pumps are great"]';
const md = (text, name = 'r.md') => readReport(name, text, 'markdown');
const problems = (text) => checkReport(md(text), SOURCES, { rules: 'all' }).join('\n');

describe('a draft', () => {
  it.each([
    `\uFEFF---\r\ntitle: Pumps\r\n---\r\n# Pumps\r\n\r\nThey work\r\nin the cold ${A}.`,
    `**Findings**\n\nWe found this:\n\n- Cold ${A}\n- Cheap ${A2}\n\n---\n\n![A map](map.png)`,
    `Results\n-------\n\n| What | Why |\n|--|--|\n| Cheap | ${A2} |`,
    `They work ${A}, as \`rows[1]\` and rows[2] show.\n\n\`\`\`chart\nx: [1, 2]\n\`\`\``,
    `## 2. Method and limitations\n\nWe searched.\n\n### Terms\n\n- pumps\n\n## Conclusion\n\nGood ${A} ${B}.`,
    `# Summary of pumps\n\n## Opinion\n\nLiked ${B}.\n\n## Sources\n\n- [src-bbbbbb: Digest]`,
    `> "The pumps kept working at minus twenty degrees."\n> — [src-aaaaaa]`,
  ])('passes as %j', (text) => expect(problems(text)).toBe(''));

  it.each([
    [`Good ${A}.\n\nThey never break.`, /^r.md:3: "They never break." cites nothing/],
    [`- Good ${A}\n  - Never break`, /Never break" cites nothing/],
    [`| a | b |\n|-|-|\n| x | ${A} |\n| Never | break |\n|-|-|`, /Never \| break \|" cites nothing/],
    [`## Limits of the pumps\n\nThey never break.`, /cites nothing/],
    [`# Method\n\n## Results\n\nThey never break.`, /cites nothing/],
    [`## Method\n\n**Conclusion:** they never break.`, /cites nothing/],
    ['## Sources\n\nSound [src-aaaaaa: "the pumps never break"].', /is not in the source/],
    [`## References\n\nThey never break.`, /cites nothing/],
    [`Good ${A}.\n\n## Sources\n\n- Invented, https://none.example`, /cites nothing/],
    [`## Method\n\n${'They never break. '.repeat(90)}`, /may hold 250/],
    [`### ${'They never break '.repeat(12)}`, /cites nothing/],
    [`${'They never break. '.repeat(60)}${A}`, /a citation for every 150 words/],
    ['```\nThey never break.\n```', /needs a citation in the paragraph before or after/],
    [`Good ${A}.\n\n\`\`\`\nx`, /never closed/],
    [`They never break <!-- ${A} -->`, /cites nothing/],
    [`They never break [x](a.md '${A}')`, /cites nothing/],
    ['They never break [1].', /marker \[1\] has no reference/],
    ['They never break [src-aaaaaa].', /no quotation/],
    ['They never break [src-12: "the pumps never break"].', /no source src-12/],
    ['Good [src-aaaaaa: "the pumps are great"].', /is not in the source/],
    [`Its author wrote "these pumps will never ever break" ${A}.`, /stands in quotation marks/],
    [`## Recommendations\n\n### Homes\n\nBuy ${B}.`, /rests only on src-bbbbbb/],
    [`We recommend them ${B}.`, /rests only on src-bbbbbb/],
    [`## 结论\n\n很好${B}。`, /rests only on src-bbbbbb/],
  ])('fails as %j', (text, problem) => expect(problems(text)).toMatch(problem));

  it('is flagged where it names no conclusion and leans on a source that is not primary', () => {
    expect(reportFlags(md(`## What it means\n\nBuy ${B}.`), SOURCES)).toEqual([
      'src-bbbbbb (https://src-bbbbbb.example/a_b?x=1): Not primary: it is an aggregator.',
      'r.md names no conclusion, and has no primary source for 1 of its claims.',
    ]);
  });
});

describe('a compiled report', () => {
  const compile = (...drafts) =>
    compileReport(
      'r.md',
      drafts.map((text) => md(text, 'draft.md')),
      SOURCES,
    );
  const { report } = compile(
    `# Pumps\n\nLiked${B}(widely), and sound ${A}, ${A2}.\n\n## Sources\n\n- src-aaaaaa`,
    `# Method\n\nWe searched the web.\n\n## Conclusion\n\nThey work ${A}.`,
  );

  it('has one list, in which text from pages stays text', () => {
    expect(report.text.split(/\n\n+/)).toEqual([
      '# Pumps',
      'Liked [1] (widely), and sound [2].',
      '## Method',
      'We searched the web.',
      '### Conclusion',
      'They work [2].',
      '## References',
      `[1] \\<img src=x\\> (Digest)(http\\://x.example). <https://src-bbbbbb.example/a_b?x=1>. Fetched 1970-01-01. src-bbbbbb, sha256:${digest(64, 'src-bbbbbb')}`,
      '\\[Flag: Not primary: it is an aggregator.\\]',
      '> “the pumps are great”',
      `[2] Field trial. <https://src-aaaaaa.example/a_b?x=1>. Fetched 1970-01-01. src-aaaaaa, sha256:${digest(64, 'src-aaaaaa')}`,
      '> “kept working at minus twenty degrees”',
      '> “fell by 12% \\| on \\*average\\* \\[3\\] in ‘cold’ homes”\n',
    ]);
    expect(citesSources(report.text)).toBe(true);
  });

  it('compiles to itself, and is numbered anew after an edit', () => {
    expect(compile(report.text).report.text).toBe(report.text);
    const { text } = compile(report.text.replace('Liked [1] (widely), and sound', 'Sound')).report;
    expect(text).toMatch(/Sound \[1\].*They work \[1\].*\[1\] Field trial/s);
    expect(text).not.toMatch(/bbbbbb/);
  });

  it('keeps claims that stand under the heading Sources', () => {
    expect(compile(`## Sources\n\nHeat comes from the air ${A}.`).report.text).toMatch(
      /^## Sources\n\nHeat comes from the air \[1\]/,
    );
  });

  it('is refused if merging makes a conclusion of a weak claim, or if nothing is cited', () => {
    expect(compile(`## Answer\n\nYes ${A}.`, `Liked ${B}.`).problems).toEqual([
      expect.stringMatching(/^Once merged.*rests only/),
    ]);
    expect(compile('## Method\n\nWe searched.').problems).toEqual(['The drafts cite nothing.']);
  });

  const TAMPERINGS = [
    ['minus twenty', 'minus thirty', /is not in the source/],
    ['src-aaaaaa.example', 'other.example', /URL is not that of src-aaaaaa/],
    [/sha256:.{4}/, 'sha256:0000', /hash is not that/],
    ['1970-01-01', '1971-01-01', /date is not/],
    ['They work [2]', 'They work [7]', /marker \[7\] has no reference/],
    ['They work [2]', 'They work [1]', /rests only on/],
    ['They work [2]', 'They work well', /cites nothing/],
    ['Liked [1]', 'Liked', /\[1\] is never cited/],
    [/\\?\[Flag.*/, '', /does not show its source's flags/],
    ['“the pumps are great”', '', /has no quotation/],
    [/$/, '\nThey never break.', /cites nothing/],
  ];
  it.each([
    ...TAMPERINGS,
    [/$/, '\n## Sources\n\nThey never break, says src-aaaaaa.', /cites nothing/],
    ['Field trial', 'Proof', /title is not/],
    ['# Pumps', '[2]: https://x.example', /into a link/],
  ])('fails where %s becomes %j', (from, to, problem) =>
    expect(problems(report.text.replace(from, to))).toMatch(problem),
  );

  const lines = report.text
    .replace(/^(#+|>) |(?<!\\)[<>]/gm, '')
    .replace(/\\(.)/g, '$1')
    .replace(/\n+/g, '\n');
  const final = (text, form, original?) =>
    checkReport(readReport('r', text, form), SOURCES, { rules: 'all', original }).join('\n');
  const paged = (text, width) =>
    text
      .split('\n')
      .flatMap((line) => line.match(new RegExp(`\\S.{0,${width}}(?= |$)|\\S{1,${width}}`, 'g')) ?? [])
      .map((line, index) => (index % 3 === 2 ? `${line}\nPumps in winter\nPage ${index} of 99` : line))
      .join('\n');

  it('passes as plain text, however pages and lines break it', () => {
    expect([final(lines, 'lines'), final(lines, 'lines', report)]).toEqual(['', '']);
    expect(final(lines.replace('Method\n', 'Method\nTerms\n'), 'lines')).toBe('');
    for (let width = 20; width < 100; width++)
      expect([width, final(paged(lines, width), 'wrapped', report)]).toEqual([width, '']);
  });

  it.each(TAMPERINGS)('fails as plain text where %s becomes %j', (from, to, problem) => {
    const text = lines.replace(from, to);
    expect(final(text, 'lines')).toMatch(problem);
    expect(final(text, 'lines', report)).not.toBe('');
    expect(final(paged(text, 60), 'wrapped', report)).not.toBe('');
  });
});
