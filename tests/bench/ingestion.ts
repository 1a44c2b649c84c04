// Each format at a usual size and at ten times that, from the upload until a search of the file is answered.
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { Document, Packer, Paragraph } from 'docx';
import pdfmake from 'pdfmake';
import writeExcelFile from 'write-excel-file/node';
import { knowledgeStack, OWNER, sqliteSearch, timed } from './knowledge-stack.ts';
import { proseMaker } from './prose.ts';

const prose = proseMaker();
const listOf = (length: number, make: (index: number) => unknown) =>
  Array.from({ length }, (_, index) => make(index));
const rows = (count: number) => [
  ['Id', 'Item', 'Price', 'Note'],
  ...listOf(count, (id) => [id, prose(2), (id % 900) / 4, prose(10)]),
];

function pdf(pages: number) {
  pdfmake.setUrlAccessPolicy(() => false);
  pdfmake.setLocalAccessPolicy((name) => name === 'Helvetica');
  pdfmake.setFonts({ Roboto: { normal: 'Helvetica' } });
  const content = listOf(pages, (page) => ({ text: prose(450), pageBreak: page > 0 ? 'before' : undefined }));
  return pdfmake.createPdf({ content }).getBuffer();
}

const FORMATS = [
  [
    'md',
    1000,
    'sections',
    (count) => Buffer.from(listOf(count, () => `# ${prose(3)}\n\n${prose(170)}`).join('\n\n')),
  ],
  ['csv', 20_000, 'rows', (count) => Buffer.from(rows(count).join('\n'))],
  ['xlsx', 20_000, 'rows', (count) => writeExcelFile(rows(count)).toBuffer()],
  [
    'docx',
    2000,
    'paragraphs',
    (count) =>
      Packer.toBuffer(
        new Document({ sections: [{ children: listOf(count, () => new Paragraph(prose(60))) }] }),
      ),
  ],
  ['pdf', 200, 'pages', pdf],
];

/** The most that a process and its children hold together in MiB, sampled until `stop`. */
function watchMemory(pid: number) {
  const read = (file: string) => {
    try {
      return readFileSync(`/proc/${file}`, 'utf8');
    } catch {
      return ''; // It has ended.
    }
  };
  const resident = (id) => Number(/VmRSS:\s+(\d+)/.exec(read(`${id}/status`))?.[1] ?? 0) / 1024;
  const before = resident(pid);
  let most = before;
  const timer = setInterval(() => {
    const children = read(`${pid}/task/${pid}/children`).match(/\d+/g) ?? [];
    most = Math.max(
      most,
      children.reduce((sum, child) => sum + resident(child), resident(pid)),
    );
  }, 20);
  return () => (clearInterval(timer), Math.round(most - before));
}

export default async function ingestion() {
  const { stack, knowledge, ingest } = await knowledgeStack();
  console.log(
    "\nIngestion, with no embedding model; memory is the peak over the service's own before the upload",
  );
  try {
    for (const [format, usual, unit, make] of FORMATS) {
      for (const count of [usual, usual * 10]) {
        const [name, content] = [`${count}.${format}`, await make(count)];
        // So that no garbage of the file before counts as the service's own.
        await stack.restart();
        const stop = watchMemory((await stack.ps()).find((child) => child.name === 'memory').pid);
        const ms = await timed(() => ingest(name, content));
        const size = `${format} of ${count} ${unit}, ${(content.length / 1e6).toFixed(1)} MB`;
        console.log(`  ${size.padEnd(38)} ${(ms / 1000).toFixed(1)} s, ${stop()} MiB`);
        await knowledge.remove(OWNER, name);
        if (format !== 'csv') continue;
        const peer = await timed(() => sqliteSearch(parse(content).map((row) => row.join(' '))));
        console.log(`    csv-parse into SQLite FTS5, in memory  ${(peer / 1000).toFixed(1)} s`);
      }
    }
  } finally {
    await stack.stop();
  }
}
