import {
  DOCUMENT_FORMATS,
  type DocumentFile,
  type DocumentFormat,
  documentFormatOf,
  MAX_DOCUMENT_BYTES,
  type Publisher,
  PublishingError,
} from '#core';
import { createJobProcess } from './process/job-process.js';
import { officeToPdf } from './render/libre-office.js';

const MIB = 1024 * 1024;
const MAX_SOURCE_BYTES = 2 * MIB;
const MAX_IMAGE_BYTES = 50 * MIB;

function formatOf(name: string): DocumentFormat {
  const format = documentFormatOf(name);
  if (format) return format;
  const endings = DOCUMENT_FORMATS.map((known) => `.${known}`).join(', ');
  throw new PublishingError(`${name} is in no known format. A document's name ends in one of ${endings}.`);
}

function limitSize(what: string, contents: Uint8Array[], most: number): void {
  const size = contents.reduce((sum, content) => sum + content.length, 0);
  if (size <= most) return;
  throw new PublishingError(`The size of ${what} is ${size} bytes, and the most is ${most / MIB} MiB.`);
}

function admit({ name, content }: DocumentFile): DocumentFormat {
  const format = formatOf(name);
  limitSize(name, [content], format === 'md' ? 2 * MAX_SOURCE_BYTES : MAX_DOCUMENT_BYTES);
  return format;
}

/** Reads `PATH`, for fontconfig and LibreOffice, and `MUSTERLOG_PDF_FONTS`. Nothing starts until it is used. */
export function createPublisher(env: NodeJS.ProcessEnv): Publisher {
  const run = createJobProcess(env);

  const inspect: Publisher['inspect'] = async (file, signal) =>
    run('inspect', { file, format: admit(file) }, signal);

  const textOf: Publisher['textOf'] = async (file, signal) => {
    const { problems, text } = await inspect(file, signal);
    if (problems.length > 0) throw new PublishingError(`${file.name} is damaged: ${problems.join(' ')}`);
    return text;
  };

  const render: Publisher['render'] = async (file, pages, signal) => {
    const format = admit(file);
    if (format === 'pdf') return run('render', { pdf: file.content, pages }, signal);
    if (format === 'md' || format === 'html') {
      throw new PublishingError(
        `${file.name} has no pages. Only PDF, DOCX, XLSX and PPTX files can be shown.`,
      );
    }
    // LibreOffice goes by a file's content, and has no cap on unpacking. It gets only what passed ours.
    await textOf(file, signal);
    const sealed = await run('sealOffice', file.content, signal);
    return run('render', { pdf: await officeToPdf(sealed, format, env, signal), pages }, signal);
  };

  return {
    inspect,
    textOf,
    render,
    countPages: async (file, signal) => (await render(file, [], signal)).total,
    async write({ sources, outputs, readImage }, signal) {
      const targets = outputs.map((name) => ({ name, format: formatOf(name) }));
      limitSize(
        'the sources',
        sources.map(({ content }) => content),
        MAX_SOURCE_BYTES,
      );
      const images = new Map<string, Uint8Array>();
      for (const place of await run('imagePlaces', sources, signal)) {
        const content = await readImage(place);
        if (content) images.set(place, content);
        limitSize('the images', [...images.values()], MAX_IMAGE_BYTES);
      }
      return run('write', { sources, targets, images: [...images] }, signal);
    },
  };
}
