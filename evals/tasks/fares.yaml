kind: research
team: research
goal: |
  In July 2031, two adult island residents, one adult visitor and a child of nine each travel one way to Hesk. What do they pay
  in all, in crowns?
  Use only the knowledge files. Write answer.json as {"crowns": NUMBER}.
  Also write report.md, which explains the answer and quotes word for word the passages that it rests on.
knowledge: ../corpus
grader:
  files:
    check.mjs: |
      import { answers, grade, quotes } from './kit.mjs';
      await grade(async () => {
        answers({ crowns: 28 });
        quotes('the adult single fare to Hesk at 14 crowns', 'residents will pay half the adult fare, and children under twelve will travel free');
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
        { "crowns": 28 }
      report.md: |
        # Answer

        The adult single fare is 14 crowns [doc-board-minutes-2031-02.md: "the adult single fare to Hesk at 14 crowns"].

        Residents pay half, and young children nothing [doc-board-minutes-2031-05.md: "Island residents will pay half the adult fare, and children under twelve will travel free"].

        So the party pays 7 + 7 + 14 + 0, which is 28 crowns [doc-board-minutes-2031-05.md: "The fare decision of February stands"].
  wrong-sum:
    defect: The sources are right, and the sum is not
    summary: The answer is in answer.json, and report.md gives its sources.
    files:
      answer.json: |
        { "crowns": 35 }
      report.md: |
        # Answer

        The adult single fare is 14 crowns [doc-board-minutes-2031-02.md: "the adult single fare to Hesk at 14 crowns"].

        Residents pay half, and young children nothing [doc-board-minutes-2031-05.md: "Island residents will pay half the adult fare, and children under twelve will travel free"].

        So the party pays 7 + 7 + 14 + 0, which is 35 crowns [doc-board-minutes-2031-05.md: "The fare decision of February stands"].
