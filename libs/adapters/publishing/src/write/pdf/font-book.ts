import { createRequire } from 'node:module';
import path from 'node:path';
import { openSync } from 'fontkit';
import type { FontDictionary, FontSource } from 'pdfmake';
import { PublishingError } from '#core';
import type { Span } from '../../source/blocks.js';
import { WIDE } from '../script.js';
import { systemFonts } from './system-fonts.js';

export interface Face {
  source: FontSource;
  has: (codePoint: number) => boolean;
  /** In ems. */
  widthOf: (text: string) => number;
  /** What pdfmake knows it by. */
  name: string;
}

/** A span in one font. */
export interface Run extends Span {
  face: Face;
}

const ROBOTO = path.join(
  path.dirname(createRequire(import.meta.url).resolve('pdfmake/package.json')),
  'fonts/Roboto/Roboto-',
);
/** They have no shape, and no bearing on the shapes beside them. */
const UNSEEN = /(?![\u200C\u200D])\p{Default_Ignorable_Code_Point}/gu;
/** Every reader of PDFs has it, so code is set as code on a machine with no fonts. */
const COURIER: Face = {
  name: 'courier',
  source: 'Courier',
  has: (codePoint) => codePoint >= 0x20 && codePoint < 0x7f,
  widthOf: (text) => text.length * 0.6,
};
const opened = new Map<string, Face>();

function openFace(file: string, index = 0): Face {
  const key = `${file}#${index}`;
  let face = opened.get(key);
  if (!face) {
    const held = openSync(file);
    const font = 'fonts' in held ? held.fonts[index] : held;
    if (!font) throw new Error(`${file} has no font ${index}.`);
    face = {
      name: `font${opened.size}`,
      source: font === held ? file : [file, font.postscriptName],
      has: (codePoint) => font.hasGlyphForCodePoint(codePoint),
      widthOf: (text) => font.layout(text).advanceWidth / font.unitsPerEm,
    };
    opened.set(key, face);
  }
  return face;
}

function namedFaces(): Face[] {
  return (process.env.MUSTERLOG_PDF_FONTS ?? '')
    .split(path.delimiter)
    .filter(Boolean)
    .map((file) => {
      try {
        return openFace(file);
      } catch {
        throw new PublishingError(
          `MUSTERLOG_PDF_FONTS names ${file}, which is no TrueType or OpenType font that can be read.`,
        );
      }
    });
}

/** Finds a font for every character: Roboto, then those that the setting names, then the system's. */
export class FontBook {
  private readonly named = namedFaces();
  private readonly chosen = new Map<string, Face>();
  private readonly missing = new Set<string>();
  private readonly used = new Set([openFace(`${ROBOTO}Regular.ttf`)]);
  readonly usual = openFace(`${ROBOTO}Regular.ttf`).name;

  constructor(private readonly eastAsian: string) {}

  runs(spans: Span[]): Run[] {
    const runs: Run[] = [];
    for (const span of spans) {
      let run: Run | undefined;
      const text = span.text.replace(UNSEEN, '').replaceAll('\t', '    ');
      for (const [cluster] of text.matchAll(/[^][\p{M}\u200C\u200D]*/gu)) {
        const face = this.faceFor(cluster, span);
        if (run?.face === face) run.text += cluster;
        else runs.push((run = { ...span, text: cluster, face }));
      }
    }
    return runs;
  }

  /** The fonts that were used. Refuses if any character had none. */
  dictionary(): FontDictionary {
    if (this.missing.size > 0) throw new PublishingError(this.describeMissing());
    return Object.fromEntries(
      [...this.used].map(({ name, source }) => [
        name,
        { normal: source, bold: source, italics: source, bolditalics: source },
      ]),
    );
  }

  private faceFor(cluster: string, span: Span): Face {
    const key = `${span.bold ? 'b' : '-'}${span.italic ? 'i' : '-'}${span.code ? 'c' : '-'}${cluster}`;
    let face = this.chosen.get(key);
    if (!face) {
      const codePoints = Array.from(
        cluster.replace(/[\n\u200C\u200D]/g, '') || ' ',
        (character) => character.codePointAt(0) ?? 0,
      );
      const hasAll = ({ has }: Face): boolean => codePoints.every(has);
      face = this.candidates(codePoints, span, WIDE.test(cluster)).find(hasAll);
      if (!face) this.missing.add(cluster);
      this.chosen.set(key, (face ??= openFace(`${ROBOTO}Regular.ttf`)));
      this.used.add(face);
    }
    return face;
  }

  private *candidates(codePoints: number[], { bold, italic, code }: Span, isWide: boolean): Generator<Face> {
    const fromSystem = function* (pattern: string): Generator<Face> {
      for (const { file, index, covers } of systemFonts(pattern + (bold ? ':bold' : ''))) {
        if (codePoints.every(covers)) yield openFace(file, index);
      }
    };
    if (code && !isWide) yield* [...fromSystem('monospace').take(1), COURIER];
    yield openFace(`${ROBOTO}${bold ? 'Medium' : italic ? '' : 'Regular'}${italic ? 'Italic' : ''}.ttf`);
    yield* this.named;
    yield* fromSystem(
      isWide
        ? `sans-serif:lang=${this.eastAsian
            .replace(/^(ja|ko)-.*/, '$1')
            .replace(/-Hant.*/i, '-TW')
            .replace(/-Hans.*/i, '-CN')}`
        : 'sans-serif',
    );
  }

  private describeMissing(): string {
    const named = [...this.missing]
      .slice(0, 20)
      .map(
        (cluster) =>
          `${cluster} (U+${(cluster.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')})`,
      );
    const rest = this.missing.size - named.length;
    return (
      `No font here can print ${named.join(', ')}${rest > 0 ? ` and ${rest} more` : ''} in a PDF. Write emoji and symbols as words. ` +
      'For a script, a person must install fontconfig and a font for it (fonts-noto-cjk for Chinese, Japanese and Korean, ' +
      'fonts-noto-core for most others), or name a font file in MUSTERLOG_PDF_FONTS. The other formats need no fonts.'
    );
  }
}
