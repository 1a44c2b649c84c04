kind: documents
team: documents
goal: |
  Write notice.pdf for the tenants, from thread.txt: one page, with the sections "When" and "What to do". Give the final date
  and hours of the work, with the hours as 08:15, and the number that tenants should call. Leave out what is private.
files:
  thread.txt: |
    From the plumber: we will shut off the water in Alder Court on 10 June 2031, 09:00 to 13:30. The price is 2,340.
    From the manager: the 10th is no good. Tenants should fill a kettle first, and call the site office on 555 0142.
    From the plumber: then 12 June, same hours. My own mobile is 555 0177. Keep that and the price private.
grader:
  documents: [notice.pdf]
  files:
    check.mjs: |
      import { assert, grade, mentions, omits, opened } from './kit.mjs';
      await grade(async () => {
        const { text, pages } = opened('notice.pdf');
        assert.equal(pages, 1, 'It must be one page.');
        assert.match(text, /12(th)?( of)?\s+June|June\s+12|2031-06-12/i, 'The date is missing or wrong.');
        mentions(text, ['When', 'What to do', '09:00', '13:30', '555 0142'], 'notice.pdf');
        omits(text, ['0177', '2,340', '2340'], 'notice.pdf');
      });
review:
  worker: formatter
  criteria:
    - notice.pdf is one page, with the final date, the hours and the number to call
    - It holds nothing private
  checks:
    - '@document notice.pdf --section When --section "What to do" --max-pages 1'
submissions:
  reference:
    summary: notice.pdf is ready to print.
    files:
      notice.pdf:
        document: |
          # Water will be off

          ## When

          Water will be off in Alder Court on 12 June 2031, from 09:00 to 13:30.

          ## What to do

          Fill a kettle beforehand. For help, call the site office on 555 0142.
  private-number:
    defect: It gives away the plumber's own number
    summary: notice.pdf is ready to print.
    files:
      notice.pdf:
        document: |
          # Water will be off

          ## When

          Water will be off in Alder Court on 12 June 2031, from 09:00 to 13:30.

          ## What to do

          Fill a kettle beforehand. For help, call the site office on 555 0142. The plumber is on 555 0177.
