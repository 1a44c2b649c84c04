import { isUtf8 } from 'node:buffer';
import path from 'node:path';

const OFFICE = 'application/vnd.openxmlformats-officedocument';
const BY_EXTENSION = new Map([
  ['.md', 'text/markdown'],
  ['.txt', 'text/plain'],
  ['.csv', 'text/csv'],
  ['.html', 'text/html'],
  ['.json', 'application/json'],
  ['.pdf', 'application/pdf'],
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.docx', `${OFFICE}.wordprocessingml.document`],
  ['.xlsx', `${OFFICE}.spreadsheetml.sheet`],
  ['.pptx', `${OFFICE}.presentationml.presentation`],
]);

export function mediaTypeOf(name: string, content?: Uint8Array): string {
  const otherwise = content && isUtf8(content) ? 'text/plain' : 'application/octet-stream';
  return BY_EXTENSION.get(path.extname(name).toLowerCase()) ?? otherwise;
}

/** With its dot, or empty. */
export function extensionFor(mediaType: string): string {
  const type = mediaType.split(';', 1).join().trim().toLowerCase();
  return BY_EXTENSION.entries().find(([, known]) => known === type)?.[0] ?? '';
}
