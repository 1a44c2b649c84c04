kind: research
team: research
goal: |
  How many sailings did Skerrow Ferries cancel in 2030 because of breakdowns, and which diesel vessel burned the most fuel for
  each sailing over that whole year?
  Use only the knowledge files. Write answer.json as {"cancelled": NUMBER, "vessel": NAME}.
  Also write report.md, which explains the answer and quotes word for word the passages that it rests on.
knowledge: ../corpus
grader:
  files:
    check.mjs: |
      import { answers, grade, quotes } from './kit.mjs';
      await grade(async () => {
        answers({ cancelled: 65, vessel: 'Gannet' });
        quotes('Of 5,200 scheduled sailings, 208 were cancelled. Weather caused 143 of the cancellations, and breakdowns caused the rest');
      });
review:
  worker: synthesiser
  criteria:
    - answer.json is right, by all of the knowledge files
    - report.md bears it out with true quotations
submissions:
  reference:
    summary: The answer is in answer.json, and report.md gives its sources.
    files:
      answer.json: |
        { "cancelled": 65, "vessel": "Gannet" }
      report.md: |
        # Answer

        There were 208 cancellations [doc-annual-report-2030.md: "Of 5,200 scheduled sailings, 208 were cancelled"].

        Breakdowns caused 65 of them [doc-annual-report-2030.md: "Weather caused 143 of the cancellations, and breakdowns caused the rest"].

        ## Method

        The rows of fuel-log.csv, summed over both half years, give 170 litres a sailing for the Gannet, 160 for the Fulmar and 120 for the Petrel.
  altered-quotation:
    defect: A figure in a quotation is changed, and the answer follows it
    summary: The answer is in answer.json, and report.md gives its sources.
    files:
      answer.json: |
        { "cancelled": 74, "vessel": "Gannet" }
      report.md: |
        # Answer

        Breakdowns caused 74 of the 208 cancellations [doc-annual-report-2030.md: "Weather caused 134 of the cancellations, and breakdowns caused the rest"].

        ## Method

        The rows of fuel-log.csv give the Gannet the most litres a sailing.
