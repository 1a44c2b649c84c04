import path from 'node:path';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import type { DocumentFile } from '#core';
import { createPublisher } from '#publishing';
import { DEPOT_SVG } from './sample.js';

const FONTS = Object.entries({
  'noto-sans-sc': 'chinese-simplified',
  vazirmatn: 'arabic',
  'noto-sans-hebrew': 'hebrew',
}).map(([font, script]) =>
  path.resolve(`node_modules/@fontsource/${font}/files/${font}-${script}-400-normal.woff`),
);

/** One for all the cases, so that they share a child process. It finds neither the machine's fonts nor LibreOffice. */
export const publisher = createPublisher({
  PATH: '/nonexistent',
  MUSTERLOG_PDF_FONTS: FONTS.join(path.delimiter),
});

export const fileOf = (name: string, content: string | Uint8Array): DocumentFile => ({
  name,
  content: Buffer.from(content),
});

export async function publish(source: string, outputs: string[], by = publisher) {
  const readImage = async (path: string) => (path === 'depot.svg' ? Buffer.from(DEPOT_SVG) : undefined);
  return (await by.write({ sources: [fileOf('source.md', source)], outputs, readImage })).files;
}

export const written = async (source: string, format: string) =>
  (await publish(source, [`out.${format}`]))[0]!;
export const partOf = ({ content }: DocumentFile, name: string) =>
  strFromU8(unzipSync(new Uint8Array(content))[name]!);

/** A copy with one part changed, or taken out. */
export function altered(
  { name, content }: DocumentFile,
  part: string,
  change: (xml: string) => string | undefined,
) {
  const { [part]: before, ...rest } = unzipSync(new Uint8Array(content));
  const after = change(strFromU8(before!));
  return fileOf(
    name,
    zipSync(after === undefined ? rest : { ...rest, [part]: new Uint8Array(Buffer.from(after)) }),
  );
}
