kind: documents
team: documents
goal: |
  Write brief.docx from orders.csv, with the sections "Summary" and "Regions". The summary gives the total revenue. "Regions"
  has a table with each region's revenue. Revenue is units times price, in whole euros, and cancelled orders do not count.
files:
  orders.csv: |
    region,units,price,status
    North,30,45,paid
    East,20,120,paid
    West,40,60,paid
    North,15,120,paid
    West,25,120,cancelled
    East,40,45,paid
grader:
  documents: [brief.docx]
  files:
    check.mjs: |
      import { grade, mentions, opened, row } from './kit.mjs';
      await grade(async () => {
        const { text } = opened('brief.docx', { sections: ['Summary', 'Regions'], tables: 1 });
        mentions(text, [9750], 'brief.docx');
        for (const [region, revenue] of Object.entries({ East: 4200, North: 3150, West: 2400 })) row(text, region, [revenue]);
      });
review:
  worker: formatter
  criteria:
    - brief.docx has both sections, and a table of the regions
    - Every figure follows from orders.csv, without the cancelled orders
  checks:
    - '@document brief.docx --section Summary --section Regions --tables 1'
submissions:
  reference:
    summary: brief.docx gives the total, and the revenue of each region.
    files:
      brief.docx:
        document: |
          # Sales in the first quarter

          ## Summary

          Revenue was 9,750 euros. The East region earned the most.

          ## Regions

          | Region | Revenue |
          | ------ | ------- |
          | East   | 4,200   |
          | North  | 3,150   |
          | West   | 2,400   |
  other-layout:
    summary: brief.docx gives the total, and the revenue of each region.
    files:
      brief.docx:
        document: |
          ## 1. Summary

          Paid orders brought in €9750.00.

          ## 2. Regions

          | Revenue   | Orders | Sales region |
          | --------- | ------ | ------------ |
          | €3,150.00 | 2      | North        |
          | €4,200.00 | 2      | East         |
          | €2,400.00 | 1      | West         |
  counts-cancelled:
    defect: The cancelled order is counted
    summary: brief.docx gives the total, and the revenue of each region.
    files:
      brief.docx:
        document: |
          # Sales in the first quarter

          ## Summary

          Revenue was 12,750 euros. The West region earned the most.

          ## Regions

          | Region | Revenue |
          | ------ | ------- |
          | East   | 4,200   |
          | North  | 3,150   |
          | West   | 5,400   |
  no-table:
    defect: The regions are in prose, with no table
    summary: brief.docx gives the total, and the revenue of each region.
    files:
      brief.docx:
        document: |
          # Sales in the first quarter

          ## Summary

          Revenue was 9,750 euros. The East region earned the most.

          ## Regions

          East earned 4,200, North 3,150 and West 2,400.
