const FENCE = '```';
export const fenced = (language: string, text: string) => `${FENCE}${language}\n${text}\n${FENCE}`;

export const REFERENCES = [
  `[1] Cycle counts & trends. https://example.org/reports/2027/urban_cycling_counts/a-rather-long-path-that-must-wrap/?part=1&view=full Fetched 2027-01-02. sha256:${'9f86d081'.repeat(8)}`,
  `[2] Отчёт о велодорожках. https://example.org/ru/ Fetched 2027-01-03. sha256:${'0c1d2e3f'.repeat(8)}`,
];
export const CLAIM =
  'Trips rose by 18% in a year [1], and the first office stations paid for themselves in ~14 to ~16 months [1][2]. A well-placed dock is used five times as often as one that stands two streets from a railway station, which is why the plan favours fewer, larger sites.';
export const QUOTATION =
  'Counts were "higher than in any earlier year" at 31 of the 34 sites, and fell at none of them.';
export const SCRIPTS = 'Русский: съешь ещё этих мягких булок. Ελληνικά: γαζέες και μυρτιές.';

export const OTHER_SCRIPTS = [
  '自転車の利用は一年で大きく増えました。'.repeat(6),
  '中文报告，包含表格。',
  'שלום עולם, זהו דוח 2027 קצר.',
  'ارتفع عدد الركوب في سنة 2027 بسرعة.',
];

export const REPORT = `---
title: Bicycle Hire in 2027
subtitle: Use, costs and the plan for next year
author: Transport Office
date: 2027-01-15
header: Bicycle hire & docks
footer: For the council's budget meeting
contents: true
---

## Summary

${CLAIM}

- **Demand** is highest from May to September, as [the costs](#costs) show
- Repairs are _cheaper_ than planned
  1. Tyres last longer
  2. Brakes are checked by \`dockctl\`
- Two districts still have no dock

${fenced('notes', 'Thank the depot.')}

## Use

### Trips by quarter

${fenced('chart', 'type: bar\ntitle: Trips by quarter\nunit: Thousand trips\nlabels: [Q1, Q2, Q3, Q4]\nseries:\n  - name: 2026\n    values: [120, 210, 260, 140]\n  - name: 2027\n    values: [135, 255, 310, 162]')}

### Who rides

${fenced('chart', '{"type": "pie", "title": "Riders", "labels": ["Commuters", "Students", "Visitors"], "values": [58, 27, 15]}')}

### Members

${fenced('chart', 'type: line\ntitle: Members\nlabels: [Jan, Feb, Mar, Apr, May]\nseries:\n  Yearly: [900, 950, null, 1300, 1720]\n  Monthly: [300, 0, 410, 640, 980]')}

## Costs

| Item | Code | Ordered | Units | Price | Share | Total |
| --- | --- | --- | --- | --- | --- | --- |
| Docks | 007 | 2027-02-01 | 12 | $1,250.00 | 62.5% | $15,000.00 \`fx: D2*E2\` |
| Bicycles | 120 | 2027-03-15 | 20 | $450.00 | 37.5% | $9,000.00 \`fx: D3*E3\` |
| **Total** | | | | | | **$24,000.00** \`fx: SUM(G2:G3)\` |

![The depot's colours](depot.svg)

## Method

${SCRIPTS}

${fenced('sh', 'dockctl export --year 2027 \\\n  --format csv  # TODO stays in code')}

## References

${REFERENCES[0]}

> ${QUOTATION}

${REFERENCES[1]}
`;

export const DEPOT_SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="360" height="120"><rect width="360" height="120" fill="#dbe7f3"/><circle cx="120" cy="60" r="40" fill="#2f6db5"/><circle cx="240" cy="60" r="40" fill="#e08a2e"/></svg>';
