kind: research
team: research
goal: |
  Which vessels in the fleet of Skerrow Ferries in June 2031 can call at Little Varra?
  Use only the knowledge files. Write answer.json as {"vessels": [NAME, ...]}.
  Also write report.md, which explains the answer and quotes word for word the passages that it rests on.
knowledge: ../corpus
grader:
  files:
    check.mjs: |
      import { answers, grade, quotes } from './kit.mjs';
      await grade(async () => {
        answers({ vessels: ['Petrel', 'Dunlin'] });
        quotes('vessels with a draught of up to 2.7 metres');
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
        { "vessels": ["Dunlin", "Petrel"] }
      report.md: |
        # Answer

        Little Varra allows a draught of 2.7 metres [doc-harbour-guide.md: "takes vessels with a draught of up to 2.7 metres"].

        The Petrel fits [doc-fleet-register.md: "her draught is 2.4 metres"].

        So does the Dunlin [doc-fleet-register.md: "her draught is 1.8 metres"].

        The Fulmar does not [doc-fleet-register.md: "her draught is 3.1 metres"].

        The Gannet is gone [doc-board-minutes-2031-05.md: "The Gannet was sold on 2 May"].
  sold-vessel:
    defect: It lists the Gannet, which was sold in May
    summary: The answer is in answer.json, and report.md gives its sources.
    files:
      answer.json: |
        { "vessels": ["Dunlin", "Gannet", "Petrel"] }
      report.md: |
        # Answer

        Little Varra allows a draught of 2.7 metres [doc-harbour-guide.md: "takes vessels with a draught of up to 2.7 metres"].

        The Petrel fits [doc-fleet-register.md: "her draught is 2.4 metres"].

        So does the Dunlin [doc-fleet-register.md: "her draught is 1.8 metres"].

        The Fulmar does not [doc-fleet-register.md: "her draught is 3.1 metres"].

        The Gannet fits too [doc-fleet-register.md: "her draught is 2.6 metres"].
