import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import iconv from 'iconv-lite';
import { DocumentError, MAX_DOCUMENT_BYTES } from '#core';
import { createDocumentReader, parsePage } from '#documents';
import { file, sample } from './samples.js';

const MB = 1024 * 1024;
const url = 'https://example.com/news/depot?ref=feed';
const reader = createDocumentReader();
const longTable = file('long.csv', `Item,Price\n${'Tea,2\n'.repeat(20_000)}`);

describe('the reader, in its own process', () => {
  it('reads a Japanese PDF that leaves its font out', async () => {
    expect(await reader.read(sample('notice.pdf'))).toEqual({
      format: 'pdf',
      passages: [{ text: '倉庫は月曜日に休業します。', place: { page: 1 } }],
      warnings: [],
    });
  });

  it('reports progress, and returns every passage in order', async () => {
    const fractions: number[] = [];
    const long = file('long.csv', `Item,Note\n${`Tea,${'x'.repeat(700)}\n`.repeat(1200)}`);
    const { passages } = await reader.read(long, { onProgress: (fraction) => fractions.push(fraction) });
    expect(passages.map(({ place }) => place.rows?.[1])).toEqual(
      Array.from({ length: 1200 }, (_, n) => n + 2),
    );
    expect(fractions.length).toBeGreaterThan(10);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);
  });

  it('reads a page', async () => {
    const page = { url, contentType: 'text/html', content: Buffer.from('<h1>Hours</h1><p>Nine to five') };
    expect(await reader.readPage(page)).toEqual({ title: 'Hours', text: 'Hours\n\nNine to five' });
  });

  it('refuses with a DocumentError', async () => {
    await expect(reader.read(file('a.txt', ''))).rejects.toBeInstanceOf(DocumentError);
    const huge = { name: 'a.txt', content: new Uint8Array(MAX_DOCUMENT_BYTES + 1) };
    await expect(reader.read(huge)).rejects.toThrow('limit of 100 MB');
    await expect(reader.read(file('OLD.DOC', 'x'))).rejects.toThrow('Save it as .docx');
    expect(['a.PDF', 'Makefile', 'main.rs'].map(reader.problemWith)).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  it('stops at the time cap', async () => {
    await expect(createDocumentReader({ timeoutMs: 20 }).read(longTable)).rejects.toMatchObject({
      code: 'tooSlow',
    });
  });

  it('counts buffers against the memory cap', async () => {
    // Within the cap, this would be refused as damaged, with next to nothing put on the heap.
    const zeros = { name: 'a.docx', content: new Uint8Array(90 * MB) };
    const small = createDocumentReader({ maxMemoryBytes: 130 * MB });
    await expect(small.read(zeros)).rejects.toMatchObject({
      code: 'tooLarge',
      message: expect.stringContaining('130 MB'),
    });
    await expect(small.read(file('a.txt', 'Fits'))).resolves.toMatchObject({ format: 'text' });
  });

  it('stops on a signal', async () => {
    const controller = new AbortController();
    const onProgress = () => controller.abort(new Error('Withdrawn'));
    await expect(reader.read(longTable, { signal: controller.signal, onProgress })).rejects.toThrow(
      'Withdrawn',
    );
  });

  (process.platform === 'linux' ? it : it.skip)('ends with the process that started it', async () => {
    const script = `
      import { createDocumentReader } from '#documents';
      const content = Buffer.from('a,b\\n' + '1,2\\n'.repeat(2e6));
      await createDocumentReader().read({ name: 'a.csv', content }, { onProgress: console.log });`;
    const parent = spawn(process.execPath, ['--input-type=module', '-e', script]);
    await once(parent.stdout, 'data');
    const child = readFileSync(`/proc/${parent.pid}/task/${parent.pid}/children`, 'utf8').trim();
    const isRunning = (): boolean => {
      try {
        return !readFileSync(`/proc/${child}/stat`, 'utf8').includes(') Z');
      } catch {
        return false;
      }
    };
    expect([child, isRunning()]).toEqual([expect.stringMatching(/^\d+$/), true]);
    parent.kill('SIGKILL');
    for (let tries = 0; tries < 400 && isRunning(); tries++) await sleep(25);
    expect(isRunning()).toBe(false);
  });
});

describe('web pages', () => {
  const read = (content: string | Buffer, contentType = 'text/html') =>
    parsePage({ url, contentType, content: Buffer.from(content) });

  it('gives an article without what surrounds it, and its sentences as they are shown', async () => {
    const filler =
      '<p>The depot, which opened in spring, now handles most of the parcels for the coast, and it has room for more, according to the people who run it day by day.</p>';
    const page = await read(`<!doctype html><html><head><title>New depot</title>
      <link rel="canonical" href="/news/depot"><meta property="article:published_time" content="2025-03-01T10:00:00+01:00">
      <style>p { color: red }</style></head><body><nav>Home</nav><div class="sidebar">Subscribe now</div>
      <article><p>It is <em>un</em>usually
        <a href="/x">large</a>, at 5&nbsp;m<sup>2</sup> &amp; &lt;more&gt;.<script>track()</script></p>
      <p><ruby>東京<rt>とうきょう</rt></ruby>の<b>倉庫</b>です。</p>${filler.repeat(8)}
      <ol><li>Sort</li><li>Load<ul><li>Vans</li></ul></li></ol>
      <table><tr><th>Day</th><th>Parcels</th></tr><tr><td>Monday</td><td>900</td></tr></table>
      </article><footer>All rights reserved</footer></body></html>`);
    expect(page).toMatchObject({
      title: 'New depot',
      publishedAt: '2025-03-01T09:00:00.000Z',
      canonicalUrl: 'https://example.com/news/depot',
    });
    expect(page.text).toMatch(
      /^It is unusually large, at 5\u00a0m2 & <more>\.\n\n東京の倉庫です。\n\nThe depot/,
    );
    expect(page.text).toMatch(/\n\n1\. Sort\n2\. Load\n {2}- Vans\n\nDay \| Parcels\nMonday \| 900$/);
  });

  it('gives the whole body of a page that is no article', async () => {
    const { text } = await read(
      '<body><h2>Plans</h2><div>Basic <span>$</span>5</div><div hidden>Old</div><footer>Call us</footer>',
    );
    expect(text).toBe('Plans\n\nBasic $5\n\nCall us');
  });

  it.each([
    ['text/html; charset="Shift_JIS"', '<meta charset="koi8-r"><p>倉庫', 'shift_jis', '倉庫'],
    [
      'text/html',
      '<meta http-equiv="Content-Type" content="text/html; charset=gb2312"><p>仓库',
      'gbk',
      '仓库',
    ],
    ['text/plain; charset=iso-8859-1', '<b>€5</b>', 'win1252', '<b>€5</b>'],
    ['application/json', '{"city": "東京"}', 'utf8', '{"city": "東京"}'],
  ])('decodes %s', async (contentType, content, encoding, text) => {
    expect((await read(iconv.encode(content, encoding), contentType)).text).toBe(text);
  });

  it('reads a PDF, whatever the header says', async () => {
    const { text } = await read(sample('handbook.pdf').content, 'application/octet-stream');
    expect(text).toContain('Damaged pallets must be reported within 36 hours on form RT-7.');
  });

  it('says why there is nothing to read', async () => {
    await expect(read('<div id="app"></div><script>start()</script>')).rejects.toThrow('JavaScript');
    await expect(read('x', 'image/png')).rejects.toMatchObject({ code: 'unsupported' });
  });
});
