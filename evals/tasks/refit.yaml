kind: research
team: research
goal: |
  Which yard has the contract to refit the Fulmar, and at what price in crowns?
  Use only the knowledge files. Write answer.json as {"yard": NAME, "price": NUMBER}.
  Also write report.md, which explains the answer and quotes word for word the passages that it rests on.
knowledge: ../corpus
grader:
  files:
    check.mjs: |
      import { answers, grade, quotes } from './kit.mjs';
      await grade(async () => {
        answers({ yard: 'Brannock Marine', price: 840000 });
        quotes('its award is void. The contract goes to the next lowest bidder', 'Brannock Marine bid 840,000 crowns');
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
        { "yard": "Brannock Marine", "price": 840000 }
      report.md: |
        # Answer

        The first award was cancelled in May [doc-board-minutes-2031-05.md: "The contract goes to the next lowest bidder"].

        The next lowest bid was that of Brannock Marine [doc-board-minutes-2031-02.md: "Brannock Marine bid 840,000 crowns"].
  void-award:
    defect: It names the yard whose award was made void
    summary: The answer is in answer.json, and report.md gives its sources.
    files:
      answer.json: |
        { "yard": "Eastholm Dock", "price": 790000 }
      report.md: |
        # Answer

        Eastholm Dock has the contract [doc-board-minutes-2031-02.md: "The board chose Eastholm Dock"].

        Its price was the lowest [doc-board-minutes-2031-02.md: "Eastholm Dock bid 790,000 crowns"].
