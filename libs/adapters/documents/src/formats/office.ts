import type { Format } from '../file-names.js';
import { encrypted } from '../refusal.js';
import { Archive } from './archive.js';
import type { Source } from './source.js';

const OFFICE_FOLDERS: Partial<Record<string, Format>> = { word: 'docx', xl: 'xlsx', ppt: 'pptx' };
const OPEN_DOCUMENT_TYPES: Partial<Record<string, Format>> = {
  text: 'odt',
  spreadsheet: 'ods',
  presentation: 'odp',
};
const MANIFEST = 'META-INF/manifest.xml';

async function formatIn(archive: Archive): Promise<Format | undefined> {
  if (!archive.has(MANIFEST)) return OFFICE_FOLDERS[(await archive.mainPart()).split('/')[1] ?? ''];
  let format: Format | undefined;
  await archive.scan(MANIFEST, {
    open: (name, attributes) => {
      if (name === 'encryption-data') throw encrypted();
      if (attributes['manifest:full-path'] !== '/') return;
      format =
        OPEN_DOCUMENT_TYPES[/opendocument\.(\w+)/.exec(attributes['manifest:media-type'] ?? '')?.[1] ?? ''];
    },
  });
  return format;
}

/** Reads a zip file if it holds the format `expected`, and returns the format that it does hold. */
export async function readOffice(source: Source, expected: Format): Promise<Format | undefined> {
  const archive = await Archive.open(source);
  const format = await formatIn(archive);
  if (format !== expected) return format;
  if (format === 'docx') await (await import('./docx.js')).read(source);
  else if (format === 'xlsx') await (await import('./xlsx.js')).read(source, archive);
  else if (format === 'pptx') await (await import('./pptx.js')).read(source, archive);
  else if (format === 'ods') await (await import('./ods.js')).read(source, archive);
  else await (await import('./odt-odp.js')).read(source, archive);
  return format;
}
