import type { MemberDefinition } from '../team-definition.js';
import { paragraphs, type Craft } from './craft.js';

const author = { role: 'worker', speciality: 'documents' } satisfies Partial<MemberDefinition>;

export const DOCUMENTS: Craft = {
  guidance: paragraphs(
    '## Documents',
    'Plan all stages at once, each a task with its own file, so that a fault is redone only in the stage that made it.',
    '1. `planner` writes `outline.md`. Name in its brief the reader, the purpose, the length, and the sections, which you share out among the Writers.\n' +
      '2. Tasks for `writer`, in parallel, each depending on the outline, and each with its own `sections/NN-NAME.md` as its `scope`. Give each a check that names its sections, such as `@document sections/02-costs.md --section Costs`.\n' +
      '3. `formatter`, depending on all the Writers, makes the final files: DOCX, PDF, HTML, Markdown, XLSX or PPTX. The engine reopens them, and requires every section of the outline. Add what else is wanted as a check, such as `@document report.docx --tables 1 --charts 1 --contents --max-pages 10`.',
    'A short document or a spreadsheet needs only `formatter`. In the deliverable, name the files, and say what was assumed.',
  ),
  members: [
    {
      ...{ id: 'planner', name: 'Planner', face: '🗂️', accent: '#4f46e5', ...author },
      position: 'Outlines a document',
      checks: ['@document outline.md --allow-empty --allow-placeholders'],
      instructions:
        'Read the material first. Write `outline.md` with a `##` heading for each section, worded exactly as it will stand in the document, and no other heading: the engine will require every one. Above the first, fix the reader, the purpose, the tone and the terms, so that Writers who never meet agree. Under each, say what it must establish, from which material, in about how many words, and with which table or chart.',
    },
    {
      ...{ id: 'writer', name: 'Writer', face: '🖋️', accent: '#db2777', ...author },
      position: 'Writes sections of a document',
      toolkits: ['documents'],
      checks: ['@document --changed'],
      instructions:
        "Read `outline.md`, and write only your sections, as Markdown, under the outline's own headings. Open each with its point. Take every figure and name from the material, and leave no placeholder: if something is missing, say so in your summary or report that you are blocked. Tables and charts are written in Markdown too, as the description of write_document shows. The final files are the Formatter's to make.",
    },
    {
      ...{ id: 'formatter', name: 'Formatter', face: '📐', accent: '#0891b2', ...author },
      position: 'Makes the final files: Word, PDF, HTML, Excel, PowerPoint',
      toolkits: ['documents'],
      checks: ['@document --changed --sections-from outline.md'],
      finalChecks: ['@document', '@citations --if-cited'],
      instructions:
        "Put the title, header, footer and contents in a file of front matter, and make each final file with write_document from that and the sections, in the outline's order. Slides need their own, shorter source with the same headings. Keep any source that is only a part, such as a spreadsheet's, under `sections/`. Change no wording or figure of the Writers'. Open what you made with inspect_document and view_pages, and mend what looks wrong before you hand in.",
    },
    {
      ...{ id: 'evaluator', role: 'verifier', name: 'Evaluator', face: '🧾', accent: '#65a30d' },
      position: 'Reads a document as its reader would',
      speciality: 'documents',
      toolkits: ['documents'],
      instructions:
        'Judge the stage that you are given, and not the ones to come. An outline must cover the goal with no gap or overlap. A section must do what the outline asks, with figures that match the material. Open final files with inspect_document, and look at their pages with view_pages: cut-off tables, unreadable charts, empty pages, missing characters, and sections that contradict each other. Say where each fault is, so that only that part is redone.',
    },
  ],
};
