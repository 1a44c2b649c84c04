import { describe, expect, it } from '@jest/globals';
import { fileOf, partOf, publish, publisher, written } from './rig.js';
import { CLAIM, fenced, OTHER_SCRIPTS, QUOTATION, REFERENCES, REPORT, SCRIPTS } from './sample.js';

const linesOf = async (source: string, format: string) =>
  (await publisher.textOf(await written(source, format))).split('\n');
const tableOf = (rows: string[]) => `| Name | Value |\n|-|-|\n${rows.map((row) => `| ${row} |`).join('\n')}`;

const ones = (count: number) => Array(count).fill(1);

describe('writing', () => {
  it.each(['md', 'html', 'docx', 'pdf', 'xlsx', 'pptx'])(
    'keeps the structure and every character in %s',
    async (format) => {
      const found = await publisher.inspect(await written(REPORT, format));
      expect(found).toMatchObject({
        problems: [],
        tables: 1,
        charts: 3,
        images: 1,
        contents: format !== 'xlsx',
        placeholders: [],
      });
      expect(
        found.headings
          .slice(-9)
          .map(({ title, empty }) => (empty ? 'empty' : title))
          .join(),
      ).toBe('Bicycle Hire in 2027,Summary,Use,Trips by quarter,Who rides,Members,Costs,Method,References');
      expect(found.text.split('\n')).toEqual(
        expect.arrayContaining([CLAIM, SCRIPTS, QUOTATION, ...REFERENCES]),
      );
      if (format !== 'md')
        expect(found).toMatchObject({
          header: 'Bicycle hire & docks',
          footer: expect.stringContaining("council's budget"),
        });
    },
  );

  it('gives a DOCX contents that need no refreshing, and repeated header rows', async () => {
    const xml = partOf(await written(REPORT, 'docx'), 'word/document.xml');
    expect(xml).not.toMatch(/w:dirty="(true|1)"/);
    expect(
      /<w:sdt>.*<\/w:sdt>/s.exec(xml)![0].replace(/<w:instrText.*?<\/w:instrText>|<[^>]+>/g, ''),
    ).toMatch(/^Summary1Use\d.*References\d$/);
    expect(xml).toContain('<w:tblHeader/>');
  });

  it('tells a PDF section that holds only an image from an empty one on the same page', async () => {
    const { headings } = await publisher.inspect(
      await written('## Map\n\n![](depot.svg)\n\n## Costs', 'pdf'),
    );
    expect(headings.map(({ empty }) => empty)).toEqual([false, true]);
  });

  it('keeps the labels of a DOCX chart clear of its negative bars', async () => {
    const file = await written(fenced('chart', 'type: bar\nlabels: [a]\nvalues: [-1]'), 'docx');
    expect(partOf(file, 'word/charts/chart1.xml')).toMatch(
      /<c:catAx>.*?<c:tickLblPos val="low"\/>.*?<\/c:catAx>/s,
    );
  });

  it('reads a paragraph that runs over PDF pages as one, without the footer', async () => {
    const long = Array.from({ length: 40 }, () => CLAIM).join(' ');
    expect(await linesOf(`---\nfooter: Draft\n---\n${long}`, 'pdf')).toEqual([long]);
  });

  it.each(['md', 'html', 'docx', 'pdf', 'xlsx', 'pptx'])(
    'keeps markup and script links as text in %s',
    async (format) => {
      const lines = [
        '<script>alert("x & y")</script>',
        'A [link](javascript:alert(1)) and <b onclick="x">tag</b>',
        '[3]: https://example.org/three',
        'CURRENT',
        'As [3] says _x0041_x',
      ];
      const file = await written(
        `---\ntitle: "R&D <1>"\nauthor: "A & <B>"\n---\n## Q&A <2>\n\n${lines.join('\n\n')}\n\n${fenced('chart', 'type: bar\ntitle: a<b&"c"\nunit: <u>&\nlabels: ["<&>"]\nseries: {"x&<": [1]}')}`,
        format,
      );
      expect((await publisher.textOf(file)).split('\n')).toEqual(
        expect.arrayContaining(['R&D <1>', 'Q&A <2>', ...lines]),
      );
      if (format === 'html')
        expect(Buffer.from(file.content).toString()).not.toMatch(/<script|<b |href="javascript/);
      if (format === 'md')
        expect(Buffer.from(file.content).toString()).not.toMatch(/(?<!\\)<script|\]\(javascript/);
    },
  );

  it('gives the same for a source with a BOM and Windows line ends', async () => {
    expect(await written(`\uFEFF${REPORT.replaceAll('\n', '\r\n')}`, 'html')).toEqual(
      await written(REPORT, 'html'),
    );
  });

  it('types the cells that are plain, and keeps the rest as text', async () => {
    const typed = {
      '1,200.50': '1200.5',
      '-$3.10': '-3.1',
      '12.5%': '0.125',
      '7 €': '7',
      '2027-01-31': '46418',
    };
    const texts = [
      '=1+1',
      '+44 20 7946 0000',
      '-x',
      '@SUM(A1)',
      '01/02/2027',
      '2027-02-30',
      '1,5',
      '1e5',
      '4006381333931',
      '`42`',
      '00.5',
    ];
    const rows = [...Object.keys(typed), 'true', '`fx: =CONCAT(A2,"|")`', ...texts].map(
      (value) => `x | ${value.replace('"|"', '"-"')}`,
    );
    const cells = [
      ...partOf(await written(tableOf(rows), 'xlsx'), 'xl/worksheets/sheet1.xml').matchAll(
        /<c r="B\d+"[^>]*?(?: t="(\w)")?>(.*?)<\/c>/g,
      ),
    ];
    expect(
      cells.slice(1).map(([, type, inside]) => (type === 's' ? 'text' : `${type ?? ''}${inside}`)),
    ).toEqual([
      ...Object.values(typed).map((value) => `<v>${value}</v>`),
      'b<v>1</v>',
      '<f>_xlfn.CONCAT(A2,"-")</f>',
      ...texts.map(() => 'text'),
    ]);
  });

  it('keeps ids, and what has two readings in the language, as text', async () => {
    const file = await written(
      '---\nlanguage: de\n---\n| Nr | Preis |\n|-|-|\n| 007 | 1.234 |\n| 120 | 1,234 |',
      'xlsx',
    );
    expect(partOf(file, 'xl/worksheets/sheet1.xml').match(/ t="s"/g)).toHaveLength(6);
  });

  it('continues a long table and long text on further slides, and keeps notes', async () => {
    const rows = Array.from({ length: 30 }, (_, index) => `Row ${index} | ${index}`);
    const file = await written(
      `## Long\n\n${fenced('notes', 'Speak slowly.')}\n\n${tableOf(rows)}\n\n## Wordy\n\n${`${CLAIM} `.repeat(12)}`,
      'pptx',
    );
    const found = await publisher.inspect(file);
    expect(found).toMatchObject({
      headings: [{ title: 'Long' }, { title: 'Wordy' }],
      pages: expect.any(Number),
      tables: 1,
    });
    expect(found.text.match(/^Row \d+\t\d+$/gm)).toHaveLength(30);
    expect(found.text.match(/railway/g)).toHaveLength(12);
    expect(partOf(file, 'ppt/slides/slide3.xml')).toMatch(/Long \(3\/3\).*Name.*Row 29/s);
    expect(partOf(file, 'ppt/notesSlides/notesSlide1.xml')).toContain('Speak slowly.');
  });

  it.each([
    [
      fenced('chart', 'type: bar\nlabels: [a, b]\nvalues: [1,200, 3]'),
      /source.md:1 .*2 labels, but .* 3 values/,
    ],
    [fenced('chart', 'type: radar\nlabels: [a]\nvalues: [1]'), /type: .*"bar"/],
    ['---\ntitle: a: b\n---\nText', /front matter of source.md is not valid YAML/],
    ['![Map](map.png)', /no image map.png/],
    [tableOf(['a | `fx: SUM(B2`']), /is incomplete/],
    [tableOf(['a | `fx: WEBSERVICE(A1)`']), /outside the workbook/],
    ['x'.repeat(2 * 1024 * 1024 + 1), /the most is 2 MiB/],
    [fenced('chart', JSON.stringify({ type: 'bar', labels: ones(61), values: ones(61) })), /labels: .*60/],
    [fenced('chart', JSON.stringify({ type: 'pie', labels: ones(13), values: ones(13) })), /at most 12/],
    [
      fenced(
        'chart',
        JSON.stringify({ type: 'bar', labels: [1], series: ones(9).map(() => ({ name: 'a', values: [1] })) }),
      ),
      /series: .*8/,
    ],
  ])('names the cause of refusal %#', async (source, message) => {
    await expect(written(source, 'html')).rejects.toThrow(message);
  });

  it('refuses images of over 50 MiB', async () => {
    const readImage = async () => new Uint8Array(50 * 2 ** 20 + 1);
    const sources = [fileOf('a.md', '![Map](map.png)')];
    await expect(publisher.write({ sources, outputs: ['a.pdf'], readImage })).rejects.toThrow(
      'the most is 50 MiB',
    );
  });

  it('refuses a source that is not UTF-8', async () => {
    const sources = [fileOf('a.md', Buffer.from('café', 'latin1'))];
    await expect(
      publisher.write({ sources, outputs: ['a.pdf'], readImage: async () => undefined }),
    ).rejects.toThrow('a.md is not UTF-8');
  });

  it('names the cure where a font or LibreOffice is missing', async () => {
    await expect(written('กข', 'pdf')).rejects.toThrow(
      /ก \(U\+0E01\), ข \(U\+0E02\).*fonts-noto-core.*MUSTERLOG_PDF_FONTS/,
    );
    await expect(publisher.render(await written('Text', 'docx'), [1])).rejects.toThrow('needs LibreOffice');
  });

  it('embeds the named fonts for other scripts, and sets code as code with no font for it', async () => {
    const source = [...OTHER_SCRIPTS, fenced('sh', '# TODO')].join('\n\n');
    expect(await publisher.inspect(await written(source, 'pdf'))).toMatchObject({
      text: [...OTHER_SCRIPTS, '# TODO'].join('\n'),
      placeholders: [],
    });
  });

  it('turns tables, contents and footers that run from right to left', async () => {
    const source =
      '---\nlanguage: he\ncontents: true\nfooter: דוח\n---\n## דוח\n\n| שלום | קצר |\n|-|-|\n| עולם | true |';
    const [docx, xlsx, pptx] = await publish(source, ['a.docx', 'a.xlsx', 'a.pptx']);
    expect(partOf(docx!, 'word/document.xml')).toMatch(
      /"TOC1"\/><w:tabs><w:tab [^>]*><\/w:tabs><w:bidi\/>.*<w:bidiVisual\/>/,
    );
    expect(partOf(docx!, 'word/footer1.xml')).toContain('<w:bidi/>');
    expect(partOf(xlsx!, 'xl/worksheets/sheet1.xml')).toContain('rightToLeft="1"');
    expect(partOf(xlsx!, 'xl/styles.xml')).toMatch(
      /formatCode="&quot;TRUE.*readingOrder="2".*<xf numFmtId="9999"/,
    );
    expect(partOf(pptx!, 'ppt/slides/slide2.xml')).toContain('<a:tblPr rtl="1"');
  });
});
