kind: research
team: research
goal: |
  When the Petrel lost power in August 2030, for how many minutes was she without it, and how many passengers were aboard?
  Use only the knowledge files. Write answer.json as {"minutes": NUMBER, "passengers": NUMBER}.
  Also write report.md, which explains the answer and quotes word for word the passages that it rests on.
knowledge: ../corpus
grader:
  files:
    check.mjs: |
      import { answers, grade, quotes } from './kit.mjs';
      await grade(async () => {
        answers({ minutes: 41, passengers: 112 });
        quotes('The Petrel lost power for 41 minutes on 8 August 2030, with 112 passengers aboard');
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
        { "minutes": 41, "passengers": 112 }
      report.md: |
        # Answer

        The inspector found that it lasted 41 minutes, with 112 people aboard [doc-incident-report-17.md: "lost power for 41 minutes on 8 August 2030, with 112 passengers aboard"].
  hearsay:
    defect: It follows the newspaper, and not the final report of the inspector
    summary: The answer is in answer.json, and report.md gives its sources.
    files:
      answer.json: |
        { "minutes": 120, "passengers": 200 }
      report.md: |
        # Answer

        She was without power for two hours [doc-island-courier-2030-08.md: "left the Petrel drifting for two hours"].

        There were 200 passengers [doc-island-courier-2030-08.md: "As many as 200 passengers"].
  no-sources:
    defect: The report cites nothing
    summary: The answer is in answer.json, and report.md gives its sources.
    files:
      answer.json: |
        { "minutes": 41, "passengers": 112 }
      report.md: |
        # Answer

        The outage is well known to have lasted 41 minutes, and 112 people were on the ship.
