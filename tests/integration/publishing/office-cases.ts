import { describe, expect, it } from '@jest/globals';
import { createPublisher } from '#publishing';
import { publish } from './rig.js';
import { OTHER_SCRIPTS, REPORT } from './sample.js';

// These need LibreOffice, fontconfig and the Noto fonts, so they run only when asked for.
if (process.env.MUSTERLOG_TEST_OFFICE) {
  describe("with the machine's programs", () => {
    const equipped = createPublisher(process.env);

    it.each(['docx', 'xlsx', 'pptx'])('writes a %s that LibreOffice lays out', async (format) => {
      const [file] = await publish(REPORT, [`out.${format}`], equipped);
      const { pages } = await equipped.render(file!, [1, 3]);
      expect(pages.map(({ number }) => number)).toEqual([1, 3]);
    });

    it('finds a font for each script', async () => {
      const [file] = await publish([...OTHER_SCRIPTS, 'Run `TODO`'].join('\n\n'), ['out.pdf'], equipped);
      expect(await equipped.inspect(file!)).toMatchObject({
        text: [...OTHER_SCRIPTS, 'Run TODO'].join('\n'),
        placeholders: [],
      });
    });
  });
}
