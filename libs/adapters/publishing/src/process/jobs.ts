import type { DocumentFile, DocumentFormat } from '#core';
import type { Order } from '../write/publish.js';

/** What the child process does. Each job loads its own libraries. */
export const jobs = {
  imagePlaces: async (sources: DocumentFile[]) =>
    (await import('../source/manuscript.js')).imagePlaces(sources),
  write: async (order: Order) => (await import('../write/publish.js')).publish(order),
  inspect: async ({ file, format }: { file: DocumentFile; format: DocumentFormat }) =>
    (await import('../read/inspect.js')).inspect(file, format),
  sealOffice: async (content: Uint8Array) => (await import('../render/seal-office.js')).sealOffice(content),
  render: async ({ pdf, pages }: { pdf: Uint8Array; pages: number[] }) =>
    (await import('../render/pdf-pages.js')).renderPdf(pdf, pages),
};

export type Jobs = typeof jobs;
