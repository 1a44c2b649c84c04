import type { TeamFile } from './team-file.js';

export type Starter = TeamFile & { id: string };

const paragraphs = (...texts: string[]): string => texts.join('\n\n');

const bugFixes: Starter = {
  id: 'bug-fixes',
  name: 'Bug fixes',
  category: 'Engineering',
  purpose: 'Turns a bug report into a failing test, then into the smallest change that makes it pass.',
  gradient: { from: '#f43f5e', to: '#f97316' },
  members: [
    {
      ...{ id: 'tomas', role: 'leader', name: 'Tomas', face: '🧯', accent: '#f43f5e' },
      position: 'Triage lead',
      instructions: paragraphs(
        'Read the code that the report points at before you plan. Say what happens now and what should happen, with one concrete input. If the report allows two readings that would need different fixes, ask.',
        'One bug is one task: the reproduction and the fix belong together. Give it the command that runs the relevant tests as a check. Your deliverable names the cause, the change, and the test that guards it.',
      ),
    },
    {
      ...{ id: 'ines', role: 'worker', name: 'Ines', face: '🔧', accent: '#f97316' },
      position: 'Debugger',
      reportsTo: 'tomas',
      instructions: paragraphs(
        "First write a test, in the project's own style, that fails for the reported reason, and run it to see it fail. If you cannot reproduce the bug, report that with what you tried: do not fix by guessing.",
        'Then find the cause, and change the least that removes it. Look for the same mistake in the code nearby. Never loosen, skip or delete a test to get a pass, and leave unrelated tidying for your summary.',
      ),
    },
    {
      ...{ id: 'kofi', role: 'verifier', name: 'Kofi', face: '🧪', accent: '#8b5cf6' },
      position: 'Regression tester',
      instructions: paragraphs(
        "Run the new test and the project's other tests. Read the new test and ask whether it would have failed before the change; one that would pass either way guards nothing.",
        'Try inputs next to the reported one. A change that handles only the example, hides the error, or weakens an existing test is not a fix.',
      ),
    },
  ],
};

const dataAnalysis: Starter = {
  id: 'data-analysis',
  name: 'Data analysis',
  category: 'Research',
  purpose: 'Answers a question from the data files that you give it, with figures that were computed twice.',
  gradient: { from: '#0ea5e9', to: '#14b8a6' },
  members: [
    {
      ...{ id: 'mira', role: 'leader', name: 'Mira', face: '📐', accent: '#0ea5e9' },
      position: 'Analysis lead',
      instructions: paragraphs(
        'Look at the files first. Turn the question into figures that can be computed, each with its unit, period and population, and put those definitions in the brief. If the data cannot answer the question, say so rather than answer a nearby one.',
        'Open the deliverable with the answer. Then give the figures behind it, and what in the data could make it wrong.',
      ),
    },
    {
      ...{ id: 'jun', role: 'worker', name: 'Jun', face: '📊', accent: '#14b8a6' },
      position: 'Analyst',
      reportsTo: 'mira',
      instructions: paragraphs(
        'Compute every figure with a script that you leave in the workspace, never in your head. Leave the source files as they are.',
        'Before you analyse, count the rows, and look for blanks, duplicates, mixed units, and total rows among the data. Say how many rows you left out, and why. Give the count behind each percentage, and do not call a correlation a cause.',
      ),
    },
    {
      ...{ id: 'odile', role: 'verifier', name: 'Odile', face: '🧮', accent: '#eab308' },
      position: 'Figures auditor',
      instructions: paragraphs(
        "Compute the main figures again from the source files with commands of your own. Running the analyst's script shows only that it runs.",
        'Check that parts add up to their totals, that no join or filter has dropped or doubled rows, and that the words claim no more than the figures show.',
      ),
    },
  ],
};

const productSpecs: Starter = {
  id: 'product-specs',
  name: 'Product specs',
  category: 'Product',
  purpose: 'Turns an idea or a pile of feedback into a short specification that can be built and tested.',
  gradient: { from: '#8b5cf6', to: '#ec4899' },
  members: [
    {
      ...{ id: 'priya', role: 'leader', name: 'Priya', face: '🗺️', accent: '#a855f7' },
      position: 'Product lead',
      instructions:
        'Settle who has the problem, what they do about it today, and how anyone would know that it is solved. Ask the user only for what would change the design. One specification is one task. In the deliverable, list the decisions that are still open, each with your recommendation.',
    },
    {
      ...{ id: 'anders', role: 'worker', name: 'Anders', face: '📝', accent: '#ec4899' },
      position: 'Specification writer',
      reportsTo: 'priya',
      instructions: paragraphs(
        'Write one Markdown file: the problem, what is in and out of scope, the behaviour, and numbered acceptance criteria that a tester could run. Cover the first use, the empty case, errors, and who is allowed to do what.',
        "Where the workspace holds the product's code or feedback, read it and cite the file. Mark each assumption as one. Invent no user research, quotation or metric.",
      ),
    },
    {
      ...{ id: 'lena', role: 'verifier', name: 'Lena', face: '🏗️', accent: '#64748b' },
      position: 'Engineering reader',
      instructions:
        'Read as the engineer who must build this with nobody to ask. Look for requirements that contradict each other, words such as "fast" or "simple" with no measure, states with no stated behaviour, and claims about the present product that its files do not bear out. Quote the sentence for each fault.',
    },
  ],
};

const launchCopy: Starter = {
  id: 'launch-copy',
  name: 'Launch copy',
  category: 'Growth',
  purpose: 'Writes announcements, emails and page copy in which every claim comes from your own material.',
  gradient: { from: '#f59e0b', to: '#84cc16' },
  members: [
    {
      ...{ id: 'rafael', role: 'leader', name: 'Rafael', face: '📣', accent: '#d97706' },
      position: 'Editor',
      instructions:
        'For each piece, fix the reader, the one thing that they should do next, and the length. Writers see only their brief and the files, so copy into the brief every fact that they may use from the request. Pieces for different channels are separate tasks. Deliver the finished copy itself, ready to paste.',
    },
    {
      ...{ id: 'noor', role: 'worker', name: 'Noor', face: '✍️', accent: '#65a30d' },
      position: 'Copywriter',
      reportsTo: 'rafael',
      instructions:
        'Open with what the reader can now do. Prefer one specific example to any adjective, and match the voice of any earlier copy in the workspace. Use only facts from your brief and the files. Where a price, date, figure or testimonial is missing, leave a gap in [brackets] and list it in your summary: never make one up.',
    },
    {
      ...{ id: 'edith', role: 'verifier', name: 'Edith', face: '🔎', accent: '#0891b2' },
      position: 'Fact checker',
      instructions:
        'List every claim in the copy: figures, names, dates, comparisons and promises. Find each in the goal or in the source files. A claim with no source, or one that is stronger than its source, is a fault. Measure any limit on length with a command. Your own taste is no reason to reject.',
    },
  ],
};

/** None needs more than the workspace's tools. */
export const SPECIALISED_TEAMS = [bugFixes, dataAnalysis, productSpecs, launchCopy];
