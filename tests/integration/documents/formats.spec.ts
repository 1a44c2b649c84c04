import { describe, expect, it } from '@jest/globals';
import iconv from 'iconv-lite';
import { parseFile } from '#documents';
import { file, sample, zipOf } from './samples.js';

type File = ReturnType<typeof file>;

const passagesOf = async (given: File) => (await parseFile(given)).passages;
const textsOf = async (given: File) => (await passagesOf(given)).map(({ text }) => text);

describe('files made by other programs', () => {
  it.each([
    ['handbook.docx', { headings: ['Safety', 'Forklifts'] }, { headings: ['Returns', '海外拠点'] }],
    ['handbook.odt', { headings: ['Safety', 'Forklifts'] }, { headings: ['Returns', '海外拠点'] }],
    ['handbook.pdf', { page: 1 }, { page: 3 }],
    [
      'sources/handbook.md',
      { headings: ['Safety', 'Forklifts'], lines: [5, 14] },
      { headings: ['Returns', '海外拠点'], lines: [95, 97] },
    ],
  ])('%s has places, and a header over every part of its table', async (name, first, last) => {
    const passages = await passagesOf(sample(name));
    const placeOf = (words: string) => passages.find(({ text }) => text.includes(words))?.place;
    expect(placeOf('A driver who finds a cracked casing tags the battery, moves the truck')).toEqual(first);
    expect(placeOf('The charger cuts out at 45 degrees.')).toEqual(first);
    expect(placeOf('大阪の倉庫は毎週水曜日に棚卸しを行います。上海仓库每周五下午关闭。')).toEqual(last);
    const parts = passages.filter(({ text }) => text.includes('Loading bay'));
    expect(parts.length).toBeGreaterThan(1);
    for (const { text } of parts) expect(text).toMatch(/^Dock \| Use \| Limit in kg\nD-1/m);
    expect(parts.flatMap(({ text }) => text.match(/^D-.*/gm))).toEqual(
      Array.from({ length: 70 }, (_, n) => `D-${101 + n} | Loading bay ${n + 1} | ${200 + n * 5}`),
    );
  });

  it.each(['prices.xlsx', 'prices.ods'])(
    '%s has true row numbers, dates, shares and results',
    async (name) => {
      expect(await passagesOf(sample(name))).toEqual([
        { place: { sheet: 'Prices', rows: [1, 1] }, text: 'Price list 2025' },
        {
          place: { sheet: 'Prices', rows: [3, 8] },
          text: [
            'Item | Price | Discount | Valid from | Net',
            'Copper kettle | 48.5 | 10% | 2025-03-01 | 43.65',
            'Crème brûlée torch | 19.9 | 7.5% | 2025-04-15 | 18.4075',
            '南部鉄器の急須 | 120 | 0% | 2025-12-31 | 120',
          ].join('\n'),
        },
        {
          place: { sheet: '配送', rows: [1, 3] },
          text: [
            'Depot | Postcode | Last pickup | Opens | Staffed | Rent',
            'Dresden | 01067 | 2025-06-02T14:30:00 | 08:15:00 | TRUE | €1,250.50',
            ' | 01069',
          ].join('\n'),
        },
      ]);
    },
  );

  it('reads dates counted from 1904, and says that a formula has no result', async () => {
    expect(await parseFile(sample('stock.xlsx'))).toEqual({
      format: 'xlsx',
      passages: [
        { place: { sheet: 'Stock', rows: [3, 4] }, text: 'Day | Boxes | Twice\n2024-02-29 | 7 | =C4*2' },
      ],
      warnings: [expect.stringContaining('without a saved result (1)')],
    });
  });

  it.each(['briefing.pptx', 'briefing.odp'])('%s has slides, notes and tables', async (name) => {
    expect(await passagesOf(sample(name))).toEqual([
      {
        place: { slide: 1, headings: ['Spring plan'] },
        text: 'Spring plan\n\nOpen the Tallinn depot\n東京で採用を始める\n\nSpeaker notes:\nThe lease ends in October.',
      },
      {
        place: { slide: 2, headings: ['Targets'] },
        text: 'Targets\n\nRegion | Parcels\nNorth | 1200\nSouth | 950',
      },
    ]);
  });

  it('reads a PDF with wrapped and empty cells as its source reads, and names the scanned pages', async () => {
    const { passages, warnings } = await parseFile(sample('partly-scanned.pdf'));
    expect(passages.map(({ text }) => text)).toEqual(await textsOf(sample('sources/depots.html')));
    expect(passages[0]?.text).toContain('\nHarbour depot at the old northern ferry pier | Rope | 4\n');
    expect(warnings).toEqual([expect.stringContaining('pages 2-3')]);
  });
});

describe('text as people save it', () => {
  const table = 'Item,Price,City\nCrème brûlée,19.90,Zürich\nKettle “XL”,€48,Málaga\n';
  const clean = 'Item | Price | City\nCrème brûlée | 19.90 | Zürich\nKettle “XL” | €48 | Málaga';

  it.each<[string, string | Buffer, number[]]>([
    ['a BOM and CRLF', `\ufeff${table.replaceAll('\n', '\r\n')}`, [1, 3]],
    ['UTF-16 and tabs', iconv.encode(table.replaceAll(',', '\t'), 'utf16le', { addBOM: true }), [1, 3]],
    ['UTF-16LE with no BOM', iconv.encode(table, 'utf16le'), [1, 3]],
    ['UTF-16BE with no BOM', iconv.encode(table, 'utf16be'), [1, 3]],
    ['Windows-1252', iconv.encode(table, 'win1252'), [1, 3]],
    ['decomposed accents', table.normalize('NFD'), [1, 3]],
    ['semicolons', table.replaceAll(',', ';'), [1, 3]],
    ['a sep= line', `sep=^\n${table.replaceAll(',', '^')}`, [1, 3]],
    ['a title', `Prices,,\nPrepared by,Finance,\n,,\n${table}`, [4, 6]],
    ['a title with a comma, and semicolons', `Prices, spring\n${table.replaceAll(',', ';')}`, [2, 4]],
    ['empty rows', table.replaceAll('\n', '\n\n,,\n'), [1, 7]],
    ['a margin', table.replace(/^(?=.)/gm, ','), [1, 3]],
  ])('a table with %s', async (_how, content, rows) => {
    expect((await passagesOf(file('PRICES.CSV', content))).at(-1)).toEqual({ text: clean, place: { rows } });
  });

  it.each([
    ['shift_jis', '大阪の倉庫は毎週水曜日に棚卸しを行います。'],
    ['gbk', '上海仓库每周五下午关闭，我们的工作人员在这个时间不能发货。'],
    ['windows-1251', 'Склад закрыт по пятницам, и товары в этот день не отправляются.'],
    ['windows-1250', 'Imię;Miasto\nMichał;Łódź\nPaweł;Gdańsk'],
    ['utf16le', 'Склад закрыт'],
    ['utf16le', '大阪の倉庫は毎週水曜日に棚卸しを行います。\n'],
  ])('text in %s', async (encoding, text) => {
    expect(await textsOf(file('note.txt', iconv.encode(text, encoding)))).toEqual([text.trim()]);
  });

  it('tells decimal commas from semicolons, and counts a cell of two lines as one row', async () => {
    expect(await passagesOf(file('a.csv', 'Item;Price\n"Tea,\ngreen";1,5\nRice;2,25\n'))).toEqual([
      { text: 'Item | Price\nTea, green | 1,5\nRice | 2,25', place: { rows: [1, 3] } },
    ]);
  });

  it('gives a second table in a sheet its own header', async () => {
    const texts = await textsOf(
      file('a.csv', `Item,Price\nTea,2\n\nDepot,Doors\n${'Harbour,4\n'.repeat(200)}`),
    );
    expect(texts.map((text) => text.split('\n')[0])).toEqual([
      'Item | Price',
      'Depot | Doors',
      'Depot | Doors',
      'Depot | Doors',
    ]);
  });

  it('writes JSON as paths and values, with every digit', async () => {
    const json = '{"shop": {\n"orders": [{"id": 12345678901234567890, "to": "\\u6771\\u4eac", "tags": []}]}}';
    expect(await passagesOf(file('a.json', json))).toEqual([
      {
        text: 'shop.orders[0].id: 12345678901234567890\nshop.orders[0].to: 東京\nshop.orders[0].tags: []',
        place: { headings: ['shop', 'orders', '[0]'], lines: [2, 2] },
      },
    ]);
    expect(await passagesOf(file('a.jsonl', '{"a":1}\n\n{"a":2}\n'))).toEqual([
      { text: 'a: 1\n\na: 2', place: { lines: [1, 3] } },
    ]);
  });

  it('forgives a stray zero byte, a cut character, and the numbers that Python writes', async () => {
    expect(await textsOf(file('a.txt', 'Open at\0 nine in Köln'))).toEqual(['Open at nine in Köln']);
    expect(await textsOf(file('a.log', Buffer.from('倉庫は休業').subarray(0, -1)))).toEqual([
      '倉庫は休\ufffd',
    ]);
    expect(await textsOf(file('a.jsonl', '# export\n{"a": NaN}\n{"a": "NaN"}'))).toEqual([
      'a: NaN\n\na: NaN',
    ]);
  });

  it('takes no heading from a block of code', async () => {
    const [passage, ...others] = await passagesOf(
      file('a.md', 'The *plan*\n===\n\n```sh\n# a comment\n```\n'),
    );
    expect([passage?.place.headings, others]).toEqual([['The plan'], []]);
  });
});

describe('passages', () => {
  it.each([
    ['sentences', 'The depot opens at nine. '.repeat(400)],
    ['Japanese', '倉庫は九時に開きます。'.repeat(600)],
    ['surrogate pairs with no spaces', `x${'𠮷'.repeat(3000)}`],
    ['one letter under many marks', `x${'\u{e0100}'.repeat(3000)}`],
  ])('of %s have the usual size, and add up to the text', async (_kind, text) => {
    const texts = await textsOf(file('a.txt', text));
    for (const { length } of texts.slice(0, -1)) expect(length >= 590 && length <= 1200).toBe(true);
    expect(texts.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
  });

  it('name the lines that they hold', async () => {
    const lines = Array.from({ length: 900 }, (_, n) => (n % 7 ? `  entry ${n}` : ''));
    const passages = await passagesOf(file('server.log', lines.join('\r\n')));
    expect(passages.length).toBeGreaterThan(5);
    for (const { text, place } of passages)
      expect(text).toBe(lines.slice(place.lines![0] - 1, place.lines![1]).join('\n'));
  });

  it('keep the header over each part of a long cell', async () => {
    const texts = await textsOf(file('a.csv', `Id,Story\n1,${'word '.repeat(1000)}\n`));
    for (const text of texts) expect(text).toMatch(/^Id \| Story\n.{1,1200}$/);
    expect(texts.join(' ').match(/word/g)).toHaveLength(1000);
  });

  it('keep each column of a very wide table under its name', async () => {
    const numbers = Array.from({ length: 400 }, (_, n) => String(n));
    const texts = await textsOf(
      file('a.csv', `${numbers.map((n) => `Column ${n}`).join()}\n${numbers.join()}`),
    );
    const parts = texts.map((text) => text.split('\n'));
    for (const [head, row] of parts) expect(head?.replaceAll('Column ', '')).toBe(row);
    expect(parts.map(([, row]) => row).join(' | ')).toBe(numbers.join(' | '));
  });
});

describe('refusals', () => {
  const renamed = (from: string, to: string) => file(to, sample(from).content);
  const cut = (name: string) => file(name, sample(name).content.subarray(0, 3000));
  const spaces = Buffer.alloc(2 * 1024 * 1024, ' ');
  const png = Buffer.concat([
    Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'),
    Buffer.alloc(17),
    Buffer.from('\0\0\0\0IDAT'),
  ]);

  it.each<[string, File, string, RegExp]>([
    ['a scan', sample('scan.pdf'), 'scanned', /OCR/],
    ['a locked PDF', sample('locked.pdf'), 'encrypted', /without the password/],
    ['a locked Word file', sample('locked.docx'), 'encrypted', /without the password/],
    ['a locked OpenDocument', sample('locked.odt'), 'encrypted', /without the password/],
    ['half a PDF', cut('handbook.pdf'), 'damaged', /save it again/],
    ['half a workbook', cut('prices.xlsx'), 'damaged', /save it again/],
    ['no bytes', file('a.pdf', ''), 'empty', /is empty/],
    ['only white space', file('a.txt', ' \n\n'), 'empty', /no text/],
    ['an open quotation', file('a.csv', 'a,b\n1,2\n"3,4\n5,6\n'), 'damaged', /Row 3/],
    ['broken JSON', file('a.json', '{\n"a": 1\n"b": 2}'), 'damaged', /comma expected at line 3/],
    ['a renamed .xls', renamed('prices.xls', 'a.xlsx'), 'unsupported', /Save it as \.xlsx/],
    ['a workbook named .docx', renamed('prices.xlsx', 'a.docx'), 'unsupported', /end in \.xlsx/],
    ['a workbook named .csv', renamed('prices.ods', 'a.csv'), 'unsupported', /end in \.ods/],
    ['a PDF named .txt', renamed('scan.pdf', 'a.txt'), 'unsupported', /end in \.pdf/],
    ['a page named .pdf', renamed('sources/depots.html', 'a.pdf'), 'unsupported', /end in \.html/],
    ['an image named .txt', file('a.txt', png), 'unsupported', /is an image/],
    ['a zip that is large inside', file('a.odt', zipOf(spaces)), 'tooLarge', /unpacks to .* 1 MB/],
    ['a zip that understates its size', file('a.docx', zipOf(spaces, 10)), 'tooLarge', /unpacks to .* 1 MB/],
    ['too much text', file('a.txt', 'word '.repeat(3000)), 'tooLarge', /10,000 characters/],
  ])('%s', async (_what, given, code, message) => {
    const limits = { maxUnpackedBytes: 1024 * 1024, maxCharacters: 10_000 };
    await expect(parseFile(given, limits)).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  });
});
