kind: documents
team: documents
goal: |
  Write notes.html, the release notes of version 3.2.0, from log.txt, with the sections "Added" and "Fixed". Give each feature
  and fix since 3.1.0 with its number, as in "#12". Do not mention chores, or anything that was reverted.
files:
  log.txt: |
    Newest first.

    release 3.2.0
    #49 revert #45
    #48 fix: a crash on empty files
    #47 feature: a dark theme
    #46 chore: update the linter
    #45 feature: sync with calendars
    #44 fix: dates in the last week of the year
    #41 feature: export to CSV
    release 3.1.0
    #39 feature: search in attachments
grader:
  documents: [notes.html]
  files:
    check.mjs: |
      import { grade, mentions, omits, opened, words } from './kit.mjs';
      await grade(async () => {
        const { text } = opened('notes.html', { sections: ['Added', 'Fixed'] });
        const under = (title) => text.split(/^\W*(?=(?:Added|Fixed)\W*$)/im).findLast((part) => words(part).startsWith(words(title))) ?? '';
        mentions(under('Added'), [41, 47], '"Added"');
        mentions(under('Fixed'), [44, 48], '"Fixed"');
        omits(text, ['39', '45', '46', '49'], 'notes.html');
      });
review:
  worker: formatter
  criteria:
    - Each feature and fix since 3.1.0 is in its section, with its number
    - No chore, reverted change or older change is mentioned
  checks:
    - '@document notes.html --section Added --section Fixed'
submissions:
  reference:
    summary: notes.html has the release notes.
    files:
      notes.html:
        document: |
          # Version 3.2.0

          ## Added

          - Export to CSV (#41).
          - A dark theme (#47).

          ## Fixed

          - Dates in the last week of the year (#44).
          - A crash on empty files (#48).
  reverted-feature:
    defect: It announces a feature that was reverted
    summary: notes.html has the release notes.
    files:
      notes.html:
        document: |
          # Version 3.2.0

          ## Added

          - Export to CSV (#41).
          - Sync with calendars (#45).
          - A dark theme (#47).

          ## Fixed

          - Dates in the last week of the year (#44).
          - A crash on empty files (#48).
  empty-section:
    defect: The section of fixes is empty
    summary: notes.html has the release notes.
    files:
      notes.html:
        document: |
          # Version 3.2.0

          ## Added

          - Export to CSV (#41).
          - A dark theme (#47).

          ## Fixed
