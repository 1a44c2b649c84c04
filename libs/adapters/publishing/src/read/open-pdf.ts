import { getDocumentProxy } from 'unpdf';
import { PublishingError } from '#core';
import { Damage } from './reading.js';

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
export type PdfPage = Awaited<ReturnType<Pdf['getPage']>>;

const MAX_PAGES = 2000;

export async function withPdf<Result>(
  content: Uint8Array,
  use: (pdf: Pdf) => Promise<Result>,
): Promise<Result> {
  let pdf: Pdf | undefined;
  try {
    // PDF.js takes the bytes for its own. A font's name, by which code is told, is among its extra properties.
    pdf = await getDocumentProxy(new Uint8Array(content), {
      verbosity: 0,
      stopAtErrors: true,
      fontExtraProperties: true,
    });
    if (pdf.numPages > MAX_PAGES) throw new PublishingError(`The PDF has more than ${MAX_PAGES} pages.`);
    return await use(pdf);
  } catch (error) {
    if (error instanceof PublishingError) throw error;
    if ((error as Error).name === 'PasswordException')
      throw new PublishingError('The PDF has a password. Save it with none.');
    throw new Damage(`It does not parse as a PDF (${(error as Error).message}).`);
  } finally {
    await pdf?.loadingTask.destroy();
  }
}
