kind: documents
team: documents
goal: |
  Make deck.pptx from notes.md, with slides titled "Overview", "Seasons" and "Next steps". The overview gives the year's total
  of visitors, in digits. "Seasons" has a chart. The last slide lists the approved steps, and the deck names no other.
files:
  notes.md: |
    Visitors to the garden: spring 5,200, summer 9,100, autumn 4,300, winter 1,400.

    Proposals: a winter light trail (approved), a petting zoo (turned down), a second ticket desk in summer (approved).
grader:
  documents: [deck.pptx]
  files:
    check.mjs: |
      import { grade, mentions, omits, opened } from './kit.mjs';
      await grade(async () => {
        const { text } = opened('deck.pptx', { sections: ['Overview', 'Seasons', 'Next steps'], charts: 1 });
        mentions(text, [20000, 'trail', 'desk'], 'deck.pptx');
        omits(text, ['zoo'], 'deck.pptx');
      });
review:
  worker: formatter
  criteria:
    - deck.pptx has the three slides, with a chart of the seasons
    - The total is right, and only approved steps are named
  checks:
    - '@document deck.pptx --section Overview --section Seasons --section "Next steps" --charts 1'
submissions:
  reference:
    summary: deck.pptx has the three slides.
    files:
      deck.pptx:
        document: |
          ## Overview

          The garden had 20,000 visitors in the year.

          ## Seasons

          ```chart
          type: bar
          title: Visitors
          labels: [Spring, Summer, Autumn, Winter]
          series:
            - name: Visitors
              values: [5200, 9100, 4300, 1400]
          ```

          ## Next steps

          - Open a winter light trail.
          - Add a second ticket desk in summer.
  no-chart:
    defect: The seasons have no chart
    summary: deck.pptx has the three slides.
    files:
      deck.pptx:
        document: |
          ## Overview

          The garden had 20,000 visitors in the year.

          ## Seasons

          Summer was the busiest season.

          ## Next steps

          - Open a winter light trail.
          - Add a second ticket desk in summer.
  wrong-total:
    defect: The total is 1,000 too high
    summary: deck.pptx has the three slides.
    files:
      deck.pptx:
        document: |
          ## Overview

          The garden had 21,000 visitors in the year.

          ## Seasons

          ```chart
          type: bar
          title: Visitors
          labels: [Spring, Summer, Autumn, Winter]
          series:
            - name: Visitors
              values: [5200, 9100, 4300, 1400]
          ```

          ## Next steps

          - Open a winter light trail.
          - Add a second ticket desk in summer.
