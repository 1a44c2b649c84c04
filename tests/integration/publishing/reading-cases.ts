import { describe, expect, it } from '@jest/globals';
import { PublishingError } from '#core';
import { altered, fileOf, publisher, written } from './rig.js';

const SOURCE = '## One\n\nSome [text](https://example.org/).';

describe('reopening', () => {
  it.each<[string, (xml: string) => string | undefined, RegExp]>([
    ['word/document.xml', (xml) => xml.slice(0, -20), /document.xml is not well-formed/],
    ['word/styles.xml', () => undefined, /refers to word\/styles.xml, which is missing/],
    ['[Content_Types].xml', () => undefined, /\[Content_Types\].xml is missing/],
    [
      '[Content_Types].xml',
      (xml) => xml.replace(/<Override[^>]*main\+xml[^>]*>/, ''),
      /document.xml has no content type/,
    ],
    ['word/document.xml', (xml) => xml.replace(/r:id="[^"]+"/, 'r:id="gone"'), /uses the relationship gone/],
  ])('finds damage in %s', async (part, change, problem) => {
    const { problems } = await publisher.inspect(altered(await written(SOURCE, 'docx'), part, change));
    expect(problems.join()).toMatch(problem);
  });

  it.each(['docx', 'xlsx', 'pptx', 'pdf'])(
    'finds a %s that is cut off, or is only named so',
    async (format) => {
      const { name, content } = await written(SOURCE, format);
      for (const bad of [content.subarray(0, content.length - 200), SOURCE, '']) {
        await expect(publisher.textOf(fileOf(name, bad))).rejects.toThrow(`${name} is damaged`);
      }
    },
  );

  it('refuses a file that is too large, or has too many pages', async () => {
    const inspect = (name: string, content: string | Uint8Array) => publisher.textOf(fileOf(name, content));
    await expect(inspect('a.md', new Uint8Array(4 * 2 ** 20 + 1))).rejects.toThrow('the most is 4 MiB');
    await expect(inspect('a.pdf', new Uint8Array(100 * 2 ** 20 + 1))).rejects.toThrow('the most is 100 MiB');
    const pages = Array.from({ length: 2001 }, (_, index) => index + 3);
    const pdf = [
      '%PDF-1.4\n1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj',
      `2 0 obj <</Type /Pages /Count 2001 /Kids [${pages.map((id) => `${id} 0 R`).join(' ')}]>> endobj`,
      ...pages.map((id) => `${id} 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 9 9]>> endobj`),
      'trailer <</Root 1 0 R>>\n%%EOF\n',
    ];
    await expect(inspect('a.pdf', pdf.join('\n'))).rejects.toThrow('more than 2000 pages');
  });

  it('finds a wrong checksum and a wrong kind, and refuses what unpacks past the cap', async () => {
    const { content } = await written(SOURCE, 'docx');
    const withField = (offset: number, value: number) => {
      const bytes = Buffer.from(content);
      bytes.writeUInt32LE(value, bytes.lastIndexOf('PK\x01\x02') + offset);
      return fileOf('a.docx', bytes);
    };
    await expect(publisher.textOf(withField(16, 1))).rejects.toThrow('does not match its checksum');
    await expect(publisher.textOf(withField(24, 1))).rejects.toThrow('too many bytes');
    await expect(publisher.inspect(withField(24, 2 ** 30))).rejects.toThrow(
      new PublishingError('The file unpacks to more than 200 MiB.'),
    );
    await expect(publisher.textOf(fileOf('a.xlsx', content))).rejects.toThrow('holds no workbook');
  });

  it('reads HTML from elsewhere, and finds links that lead nowhere', async () => {
    const page =
      '<h2 id=a>Über\n uns</h2><p>One<p>Two <a href="#a">up</a> <a href="#b">away</a><script>TODO</script><table><tr><td>1<td><p>2</table>';
    expect(await publisher.inspect(fileOf('a.HTM', page))).toMatchObject({
      problems: ['The link #b leads to nothing in the page.'],
      text: 'Über uns\nOne\nTwo up away\n1\t2',
      tables: 1,
      placeholders: [],
    });
  });

  it('goes on after a job is cancelled', async () => {
    const cancel = new AbortController();
    const slow = publisher.inspect(fileOf('a.md', 'Some *text*.\n\n'.repeat(100_000)), cancel.signal);
    setTimeout(() => cancel.abort(new Error('Stopped.')), 20);
    await expect(slow).rejects.toThrow('Stopped.');
    expect(await publisher.textOf(fileOf('a.md', SOURCE))).toBe('One\nSome text.');
  });
});
