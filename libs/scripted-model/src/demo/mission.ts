import { fileURLToPath } from 'node:url';

/** What the demo's mission is started with, beside the files of `demoFolder`. */
export const DEMO_MISSION = { goal: 'Make the tests pass', checks: ['node --test'], protect: ['test/**'] };

/** A local stack serves `demoScript` under this name. */
export const DEMO_MODEL = 'demo/scripted';

/** The small project that `demoScript` knows how to fix. */
export function demoFolder(): string {
  const source = import.meta.url.replace(/\/dist(?=\/libs\/scripted-model\/src\/demo\/[^/]+$)/, '');
  return fileURLToPath(new URL('../../../../examples/invoices', source));
}

export interface DemoTask {
  id: string;
  title: string;
  brief: string;
  criterion: string;
  /** One for each attempt. */
  fixes: { summary: string; content: string }[];
}

const splitting = (
  body: string,
) => `/** Splits an amount in cents into instalments that are as equal as can be. */
export function split(cents, parts) {
  const share = Math.floor(cents / parts);
  const left = cents - share * parts;
  return Array.from({ length: parts }, (_, index) => ${body});
}
`;

/** A task's id also names its source file and its test. */
export const DEMO_TASKS: DemoTask[] = [
  {
    id: 'split',
    title: 'Stop losing cents in instalments',
    brief:
      'src/split.js rounds each instalment by itself, so they do not add up. Fix it, and leave the tests alone.',
    criterion: 'Instalments add up to the amount, and differ by one cent at most',
    fixes: [
      // Plausible and wrong: the total is right, but one instalment can be several cents above the others.
      {
        summary: 'The last instalment takes what is left over. That should do it.',
        content: splitting('(index === parts - 1 ? share + left : share)'),
      },
      {
        summary: 'The cents that are left over go to the first instalments, one each.',
        content: splitting('(index < left ? share + 1 : share)'),
      },
    ],
  },
  {
    id: 'due-date',
    title: 'Keep due dates inside short months',
    brief: 'src/due-date.js turns 31 January into 3 March. Fix it, and leave the tests alone.',
    criterion: 'A day that the month lacks becomes its last day',
    fixes: [
      {
        summary: "The day is capped at the month's last.",
        content: `/** The same day some months later, or the last day of that month if it is shorter. */
export function dueDate(issued, months) {
  const start = new Date(issued);
  const date = new Date(Date.UTC(start.getUTCFullYear(), start.getUTCMonth() + months + 1, 0));
  date.setUTCDate(Math.min(start.getUTCDate(), date.getUTCDate()));
  return date.toISOString().slice(0, 10);
}
`,
      },
    ],
  },
];
