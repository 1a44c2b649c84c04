import type { ILevelsOptions, IParagraphStyleOptions, IStylesOptions } from 'docx';
import type { Manuscript } from '../../source/manuscript.js';
import { eastAsianLanguage } from '../script.js';
import { ACCENT, INK, LINK, MUTED, OFFICE_CODE_FONT, OFFICE_FONT, RULE, TINT } from '../theme.js';

/** Word measures in twentieths of a point. */
export const pixels = (points: number): number => Math.round(points / 0.75);
export const twips = (points: number): number => Math.round(points * 20);
export const INDENT = 20;

const heading = (points: number, level: number) => ({
  run: { size: points * 2, bold: true, color: ACCENT },
  paragraph: {
    spacing: { before: twips(points + 2), after: twips(6) },
    keepNext: true,
    keepLines: true,
    outlineLevel: level - 1,
  },
});

const style = (
  id: string,
  name: string,
  look: Pick<IParagraphStyleOptions, 'run' | 'paragraph'>,
): IParagraphStyleOptions => ({
  id,
  name,
  basedOn: 'Normal',
  quickFormat: true,
  ...look,
});

export function stylesFor({ language, sources }: Manuscript): IStylesOptions {
  const eastAsia = eastAsianLanguage(language, sources.map(({ text }) => text).join(''));
  const small = { size: 18, color: MUTED };
  return {
    default: {
      document: {
        run: {
          font: { ascii: OFFICE_FONT, hAnsi: OFFICE_FONT, cs: 'Arial' },
          size: 21,
          language: { value: language ?? 'en-US', eastAsia },
        },
        paragraph: { spacing: { after: twips(8), line: 271, lineRule: 'auto' } },
      },
      title: {
        run: { size: 52, bold: true, color: ACCENT },
        paragraph: { spacing: { after: twips(4), line: 240, lineRule: 'auto' } },
      },
      heading1: heading(17, 1),
      heading2: heading(13.5, 2),
      heading3: heading(11.5, 3),
      heading4: heading(10.5, 4),
      heading5: heading(10.5, 5),
      heading6: heading(10.5, 6),
      listParagraph: { paragraph: { spacing: { after: twips(4) } } },
      caption: { run: small, paragraph: { alignment: 'center' } },
      hyperlink: { run: { color: LINK, underline: {} } },
    },
    characterStyles: [
      {
        id: 'InlineCode',
        name: 'Inline Code',
        run: { font: OFFICE_CODE_FONT, size: 19, shading: { type: 'clear', fill: TINT } },
      },
    ],
    paragraphStyles: [
      {
        id: 'Normal',
        name: 'Normal',
        quickFormat: true,
        run: { color: INK },
      },
      style('Subtitle', 'Subtitle', {
        run: { size: 28, color: MUTED },
        paragraph: { spacing: { after: twips(4) } },
      }),
      style('Byline', 'Byline', { run: { color: MUTED } }),
      style('Quote', 'Quote', {
        run: { color: MUTED },
        paragraph: { border: { left: { style: 'single', size: 18, color: RULE, space: 10 } } },
      }),
      style('SourceCode', 'Source Code', {
        run: { font: OFFICE_CODE_FONT, size: 18 },
        paragraph: {
          shading: { type: 'clear', fill: TINT },
          spacing: { after: twips(10), line: 240, lineRule: 'auto' },
        },
      }),
      style('TableText', 'Table Text', { paragraph: { spacing: { after: 0, line: 240, lineRule: 'auto' } } }),
      style('Header', 'header', { run: small }),
      style('Footer', 'footer', { run: small }),
      style('TOCHeading', 'TOC Heading', {
        run: { size: 27, bold: true, color: ACCENT },
        paragraph: { spacing: { before: twips(12) }, keepNext: true },
      }),
      ...[1, 2, 3].map((level) =>
        style(`TOC${level}`, `toc ${level}`, {
          paragraph: { indent: { left: twips(14 * (level - 1)) }, spacing: { after: twips(3) } },
        }),
      ),
    ],
  };
}

/** Every list has a numbering of its own, so that it starts at its own number and indent. */
export function listLevels(start: number | undefined, depth: number, indent: number): ILevelsOptions[] {
  return Array.from({ length: depth + 1 }, (_, level) => ({
    level,
    start: start ?? 1,
    format: start === undefined ? 'bullet' : 'decimal',
    text: start === undefined ? (level % 2 === 0 ? '•' : '–') : `%${level + 1}.`,
    style: { paragraph: { indent: { left: twips(indent), hanging: twips(INDENT) } } },
  }));
}
