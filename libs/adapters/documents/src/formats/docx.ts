import mammoth from 'mammoth';
import { writeHtml } from './html-blocks.js';
import type { Source } from './source.js';

const NOTE =
  /<li id="((?:foot|end)note-\d+)">(.*?) ?<a href="#(?:foot|end)note-ref-\d+">↑<\/a>(?:<\/p>)?<\/li>/gs;
const MARK_OR_BLOCK_END = /<a href="#((?:foot|end)note-\d+)"[^>]*>(\[\d+\])|<\/(?:p|li|h\d)>/g;

/** mammoth lists notes at the end, under the last heading. Each belongs after the paragraph that cites it. */
function withNotesInPlace(html: string): string {
  const notes = new Map<string, string>();
  const body = html.replace(NOTE, (_all, id: string, note: string) => {
    notes.set(id, note.replace(/<\/?p>/g, ' '));
    return '';
  });
  const due: string[] = [];
  return body.replace(MARK_OR_BLOCK_END, (all, id: string | undefined, mark: string) => {
    if (id === undefined) return all + due.splice(0).join('');
    due.push(`<p>${mark} ${notes.get(id) ?? ''}</p>`);
    return all;
  });
}

export async function read({ bytes, writer, progress }: Source): Promise<void> {
  const { value } = await mammoth.convertToHtml(
    { buffer: bytes },
    {
      convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: '' })),
      includeEmbeddedStyleMap: false,
      externalFileAccess: false,
    },
  );
  progress(0.9);
  writeHtml(withNotesInPlace(value), writer);
}
