import path from 'node:path';

const EXTENSIONS = {
  pdf: 'pdf',
  docx: 'docx docm dotx',
  xlsx: 'xlsx xlsm xltx',
  pptx: 'pptx pptm ppsx potx',
  odt: 'odt ott',
  ods: 'ods ots',
  odp: 'odp otp',
  csv: 'csv',
  tsv: 'tsv tab',
  markdown: 'md markdown mdx',
  json: 'json jsonc geojson',
  jsonl: 'jsonl ndjson',
  html: 'html htm xhtml',
};

export type Format = keyof typeof EXTENSIONS | 'text';

const REFUSED: [extensions: string, problem: string][] = [
  ['doc dot rtf', 'is an older format for Word. Save it as .docx.'],
  ['xls xlt xlsb', 'is a binary format for Excel. Save it as .xlsx.'],
  ['ppt pps pot', 'is an older format for PowerPoint. Save it as .pptx.'],
  ['pages numbers epub msg odg', 'cannot be read. Export it as PDF or as a Word, Excel or PowerPoint file.'],
  ['zip gz tgz tar bz2 xz 7z rar', 'is an archive. Unpack it, and add the files in it.'],
  [
    'png jpg jpeg gif webp bmp tif tiff heic',
    'is an image. Run text recognition (OCR) on it, and add the result as PDF or text.',
  ],
  ['mp3 wav m4a ogg flac mp4 mov avi mkv webm', 'is a recording. Add a transcript instead.'],
  ['exe dll so dmg bin sqlite parquet', 'is not a document. Add its content as CSV, JSON or text.'],
];

export function extensionOf(name: string): string {
  return path.extname(name.trim()).slice(1).toLowerCase();
}

/** Any other name, such as that of source code or a log, is taken for text until its content says otherwise. */
export function formatOf(name: string): Format {
  const extension = extensionOf(name);
  const found = Object.entries(EXTENSIONS).find(([, list]) => list.split(' ').includes(extension));
  return (found?.[0] ?? 'text') as Format;
}

export function problemWith(name: string): string | undefined {
  const extension = extensionOf(name);
  const found = REFUSED.find(([list]) => list.split(' ').includes(extension));
  return found && `A .${extension} file ${found[1]}`;
}
