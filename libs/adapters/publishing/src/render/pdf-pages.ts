import { renderPageAsImage } from 'unpdf';
import type { RenderedPages } from '#core';
import { withPdf } from '../read/open-pdf.js';

const WIDTH = 1000;
const MAX_HEIGHT = 2000;

export function renderPdf(content: Uint8Array, wanted: number[]): Promise<RenderedPages> {
  return withPdf(content, async (pdf) => {
    const pages: RenderedPages['pages'] = [];
    for (const number of wanted.filter((page) => page >= 1 && page <= pdf.numPages)) {
      const { width, height } = (await pdf.getPage(number)).getViewport({ scale: 1 });
      const size = height / width > MAX_HEIGHT / WIDTH ? { height: MAX_HEIGHT } : { width: WIDTH };
      const png = await renderPageAsImage(pdf, number, {
        ...size,
        canvasImport: () => import('@napi-rs/canvas'),
      });
      pages.push({ number, png });
    }
    return { total: pdf.numPages, pages };
  });
}
