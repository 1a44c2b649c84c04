kind: documents
team: documents
goal: |
  Turn transcript.txt into minutes.md, with the sections "Decisions" and "Actions". "Actions" is a table with a row for each
  action as it stood at the end of the meeting: its owner, what is to be done, and the due date, written as "3 May".
files:
  transcript.txt: |
    Ines: So we agree to open on Sundays, from 6 April. I will draw up the rota by 14 March.
    Wen: And fines for children go. I will change the notice by 17 March.
    Ines: Someone must get a quote for the roof. Wen, by 28 March?
    Wen: I am away then.
    Farouk: I will take the roof, same date.
    Ines: Thank you. And the rota will take me a week longer than I said.
grader:
  documents: [minutes.md]
  files:
    check.mjs: |
      import { assert, grade, opened, row } from './kit.mjs';
      await grade(async () => {
        const { text } = opened('minutes.md', { sections: ['Decisions', 'Actions'], tables: 1 });
        const rows = text.split('\n').filter((line) => line.includes('\t'));
        for (const [subject, owner, day] of [[/rota/i, 'Ines', 21], [/roof/i, 'Farouk', 28], [/notice/i, 'Wen', 17]])
          row(rows.filter((line) => subject.test(line)).join('\n'), owner, [day]);
        assert.ok(/sunday/i.test(text) && /fine/i.test(text), 'A decision is missing.');
      });
review:
  worker: formatter
  criteria:
    - minutes.md has both decisions, and a table of the actions
    - Each owner and date is as it stood at the end of the meeting
  checks:
    - '@document minutes.md --section Decisions --section Actions --tables 1'
submissions:
  reference:
    summary: minutes.md has the decisions and the actions.
    files:
      minutes.md: |
        # Minutes of the library committee

        ## Decisions

        - The library will open on Sundays from 6 April.
        - Fines for children are abolished.

        ## Actions

        | Owner  | Action                     | Due      |
        | ------ | -------------------------- | -------- |
        | Ines   | Draw up the Sunday rota    | 21 March |
        | Farouk | Get a quote for the roof   | 28 March |
        | Wen    | Change the notice of fines | 17 March |
  first-date:
    defect: The rota has the date that was later moved
    summary: minutes.md has the decisions and the actions.
    files:
      minutes.md: |
        # Minutes of the library committee

        ## Decisions

        - The library will open on Sundays from 6 April.
        - Fines for children are abolished.

        ## Actions

        | Owner  | Action                     | Due      |
        | ------ | -------------------------- | -------- |
        | Ines   | Draw up the Sunday rota    | 14 March |
        | Farouk | Get a quote for the roof   | 28 March |
        | Wen    | Change the notice of fines | 17 March |
  placeholder:
    defect: An owner is left as TBD
    summary: minutes.md has the decisions and the actions.
    files:
      minutes.md: |
        # Minutes of the library committee

        ## Decisions

        - The library will open on Sundays from 6 April.
        - Fines for children are abolished.

        ## Actions

        | Owner  | Action                     | Due      |
        | ------ | -------------------------- | -------- |
        | Ines   | Draw up the Sunday rota    | 21 March |
        | TBD    | Get a quote for the roof   | 28 March |
        | Wen    | Change the notice of fines | 17 March |
