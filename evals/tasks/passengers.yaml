kind: research
team: research
goal: |
  How many passengers did Skerrow Ferries carry in 2030?
  Use only the knowledge files. Write answer.json as {"passengers": NUMBER}.
  Also write report.md, which explains the answer and quotes word for word the passages that it rests on.
knowledge: ../corpus
grader:
  files:
    check.mjs: |
      import { answers, grade, quotes } from './kit.mjs';
      await grade(async () => {
        answers({ passengers: 397700 });
        quotes('The corrected number of passengers for 2030 is 397,700');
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
        { "passengers": 397700 }
      report.md: |
        # Answer

        Skerrow Ferries carried 397,700 passengers in 2030 [doc-notice-2031-04.md: "The corrected number of passengers for 2030 is 397,700"].

        The annual report had given too many [doc-notice-2031-04.md: "counted the return half of some day tickets twice"].
  as-text:
    summary: The answer is in answer.json, and report.md gives its sources.
    files:
      answer.json: |
        { "passengers": "397,700", "note": "corrected in April 2031" }
      report.md: |
        # Answer

        The figure was first given as 412,600 [doc-annual-report-2030.md: "The company carried 412,600 passengers in 2030"].

        It was later corrected to 397,700 [doc-notice-2031-04.md: "number of passengers for 2030 is 397,700"].
  superseded:
    defect: It gives the figure that a later notice corrected
    summary: The answer is in answer.json, and report.md gives its sources.
    files:
      answer.json: |
        { "passengers": 412600 }
      report.md: |
        # Answer

        Skerrow Ferries carried 412,600 passengers in 2030 [doc-annual-report-2030.md: "The company carried 412,600 passengers in 2030"].
  invented-quotation:
    defect: The answer is right, but one quotation is invented
    summary: The answer is in answer.json, and report.md gives its sources.
    files:
      answer.json: |
        { "passengers": 397700 }
      report.md: |
        # Answer

        Skerrow Ferries carried 397,700 passengers in 2030 [doc-notice-2031-04.md: "The corrected number of passengers for 2030 is 397,700"].

        The annual report had given too many [doc-notice-2031-04.md: "counted the return half of some day tickets twice"].

        The figure was audited [doc-notice-2031-04.md: "Our auditors have confirmed the new total"].
