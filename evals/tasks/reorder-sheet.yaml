kind: documents
team: documents
goal: |
  Make reorder.xlsx from stock.csv. List only the items whose stock is below their minimum, each in a row with its name and
  the quantity to order, which brings the stock up to its target. Write the quantities as plain numbers, not as formulas,
  and do not name the other items.
files:
  stock.csv: |
    item,stock,minimum,target
    Bolts,120,200,500
    Brackets,80,80,300
    Hinges,25,40,100
    Rivets,900,300,1000
    Washers,0,150,600
grader:
  documents: [reorder.xlsx]
  files:
    check.mjs: |
      import { grade, omits, opened, row } from './kit.mjs';
      await grade(async () => {
        const { text } = opened('reorder.xlsx');
        for (const [item, order] of Object.entries({ Bolts: 380, Hinges: 75, Washers: 600 })) row(text, item, [order]);
        omits(text, ['Brackets', 'Rivets'], 'reorder.xlsx');
      });
review:
  worker: formatter
  criteria:
    - reorder.xlsx lists exactly the items that are below their minimum
    - Each quantity brings the stock up to its target
  checks:
    - '@document reorder.xlsx'
submissions:
  reference:
    summary: reorder.xlsx lists what to order.
    files:
      reorder.xlsx:
        document: |
          ## Reorder

          | Item    | Order |
          | ------- | ----- |
          | Bolts   | 380   |
          | Hinges  | 75    |
          | Washers | 600   |
  at-minimum:
    defect: It lists the brackets, which are at their minimum and not below it
    summary: reorder.xlsx lists what to order.
    files:
      reorder.xlsx:
        document: |
          ## Reorder

          | Item    | Order |
          | ------- | ----- |
          | Bolts   | 380   |
          | Hinges  | 75    |
          | Washers | 600   |
          | Brackets | 220  |
