import type { Trial } from '../trials/trial.js';
import { describeOutcome, dollars, seconds, whole } from './figures.js';
import { sectionsOf, type Cell, type Section } from './sections.js';
import type { Report } from './summary.js';

/** Only `markup` makes one, and it escapes all else that it is given. */
class Markup {
  constructor(readonly source: string) {}
}
type Content = string | number | Markup | false | null | undefined | Content[];

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  if (content === false || content === null || content === undefined) return '';
  return String(content).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

const markup = (parts: TemplateStringsArray, ...contents: Content[]): Markup =>
  new Markup(parts.map((part, index) => part + sourceOf(contents[index])).join(''));

const STYLE = markup`
:root { color-scheme: light dark; --line: light-dark(#d9dde3, #3a4048); --soft: light-dark(#555e69, #a5aeb9);
  --accent: light-dark(#1d4ed8, #8ab4ff); --good: light-dark(#166534, #74d99a); --bad: light-dark(#b42318, #ff9a8f) }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.6rem; margin-bottom: 0 } h2 { font-size: 1.15rem; margin: 2.2rem 0 .5rem }
h1, p { overflow-wrap: anywhere } p { color: var(--soft); margin: .5rem 0 }
.warning { color: inherit; font-weight: 600; border: 2px solid var(--bad); border-radius: 6px; padding: .8rem 1rem; margin: 1rem 0 }
.scroll { overflow-x: auto } table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { text-align: left; vertical-align: top; padding: .4rem .8rem .4rem 0; border-bottom: 1px solid var(--line) }
tbody th { font-weight: 400 } thead th { border-bottom-width: 2px } .figure { text-align: right; white-space: nowrap }
svg { display: block; width: 100%; max-width: 12rem; height: 10px; overflow: visible; margin: 2px 0 }
line { stroke: var(--line); stroke-width: 2 } .interval { stroke: var(--accent); stroke-width: 4; opacity: .45 } circle { fill: var(--accent) }
.good { color: var(--good) } .bad { color: var(--bad) } summary { cursor: pointer; white-space: nowrap }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: .8rem; max-width: 34rem; margin: .4rem 0 }
`;

function cellOf({ text, rate }: Cell): Markup {
  const at = (share = 0) => `${(share * 100).toFixed(1)}%`;
  const drawing =
    rate?.interval &&
    markup`<svg aria-hidden="true"><line x2="100%" y1="5" y2="5"/><line class="interval" x1="${at(rate.interval[0])}" x2="${at(rate.interval[1])}" y1="5" y2="5"/><circle cx="${at(rate.rate ?? 0)}" cy="5" r="4"/></svg>`;
  return markup`<td>${text}${drawing}</td>`;
}

const tableOf = (title: string, head: Content, body: Content): Markup =>
  markup`<h2>${title}</h2><div class="scroll" role="region" aria-label="${title}" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;

function sectionOf({ title, rows: [head = [], ...rows], notes }: Section): Markup {
  const body = rows.map(
    ([name, ...cells]) => markup`<tr><th scope="row">${name?.text}</th>${cells.map(cellOf)}</tr>`,
  );
  const heads = head.map(({ text }) => markup`<th scope="col">${text}</th>`);
  return markup`${tableOf(title, heads, body)}${notes.map((note) => markup`<p>${note}</p>`)}`;
}

function toneOf({ result, defect }: Trial): string {
  const isGood = defect === undefined;
  if (result?.outcome === 'passed' || result?.outcome === 'wrong')
    return result.outcome === 'passed' ? 'good' : 'bad';
  if (result?.outcome === 'accepted') return isGood ? 'good' : 'bad';
  if (result?.outcome === 'caught' || result?.outcome === 'rejected') return isGood ? 'bad' : 'good';
  return '';
}

function trialRow(trial: Trial): Markup {
  const { task, arm, submission, repeat, defect, result, mission, spent } = trial;
  const name = `${submission ?? (arm === 'team' ? 'team' : 'one agent')}${repeat > 1 ? ` (${repeat})` : ''}`;
  const details = [defect && `Defect: ${defect}`, result?.detail, mission && `Mission ${mission}`].filter(
    Boolean,
  );
  const figures = [whole(spent.tokens), dollars(spent.usd), seconds(trial.seconds)];
  return markup`<tr><th scope="row">${task}</th><td>${name}</td><td><details><summary class="${toneOf(trial)}">${describeOutcome(trial)}</summary><pre>${details.join('\n\n')}</pre></details></td>${figures.map((figure) => markup`<td class="figure">${figure}</td>`)}</tr>`;
}

/** One file, with no script and nothing fetched. */
export function pageOf(report: Report): string {
  const title = `Evaluation of ${report.models.join(', ') || "the engine's checks"}`;
  const head = [
    ['Task', report.mode === 'tasks' ? 'Run by' : 'Submission', 'Outcome'].map(
      (name) => markup`<th scope="col">${name}</th>`,
    ),
    ['Tokens', 'Cost', 'Time'].map((name) => markup`<th scope="col" class="figure">${name}</th>`),
  ];
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${report.scripted && 'Scripted: '}${title}</title><style>${STYLE}</style></head>
<body><main><h1>${title}</h1>${report.warning && markup`<p class="warning">${report.warning}</p>`}
${!report.complete && markup`<p class="warning">Not every trial has a score. The rates are of those that do.</p>`}
${sectionsOf(report).map(sectionOf)}
${tableOf('Trials', head, report.trials.map(trialRow))}
</main></body></html>
`.source;
}
