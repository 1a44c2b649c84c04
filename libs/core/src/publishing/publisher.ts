import path from 'node:path';

export const DOCUMENT_FORMATS = ['md', 'html', 'docx', 'pdf', 'xlsx', 'pptx'] as const;
export type DocumentFormat = (typeof DOCUMENT_FORMATS)[number];

/** By the name's ending, in any case. */
export function documentFormatOf(name: string): DocumentFormat | undefined {
  const ending = path.posix.extname(name).slice(1).toLowerCase();
  const usual = ending === 'markdown' ? 'md' : ending === 'htm' ? 'html' : ending;
  return DOCUMENT_FORMATS.find((format) => format === usual);
}

/** A refusal whose message names the cause and the cure. Any other error is the machine's, and is tried again. */
export class PublishingError extends Error {}

export interface DocumentFile {
  /** A path in the workspace. Its ending gives the format. */
  name: string;
  content: Uint8Array;
}

export interface DocumentHeading {
  title: string;
  /** From 1. The document's title has level 0. */
  level: number;
  /** Under it, subsections included. No heading's own words count. */
  words: number;
  /** It has no words, table, chart or image. */
  empty: boolean;
}

export interface Inspection {
  format: DocumentFormat;
  /** What is damaged. Where the file does not open at all, the rest is empty. */
  problems: string[];
  headings: DocumentHeading[];
  tables: number;
  charts: number;
  images: number;
  /** A PDF's pages, or a presentation's slides. Other formats have none until they are laid out. */
  pages?: number;
  sheets?: string[];
  /** Whether it has a table of contents with entries. */
  contents: boolean;
  header?: string;
  footer?: string;
  words: number;
  /** Each line that holds TODO, TBD or lorem ipsum outside code, cut to the words around it. */
  placeholders: string[];
  /** For each image that is a file of its own, the workspace paths at which it may be. */
  linkedImages: string[][];
  /** As `textOf` gives it. */
  text: string;
}

export interface PublishRequest {
  /** Markdown, joined in this order. */
  sources: DocumentFile[];
  outputs: string[];
  /** Gives an image that a source names, or undefined where there is no such file. */
  readImage: (path: string) => Promise<Uint8Array | undefined>;
}

export interface Publication {
  /** The outputs, and the chart images that a Markdown output links to. */
  files: DocumentFile[];
  warnings: string[];
}

export interface RenderedPages {
  total: number;
  /** Those of the wanted pages that exist. */
  pages: { number: number; png: Uint8Array }[];
}

/** Works in a process of its own, under caps on time and memory. Refuses with `PublishingError`. */
export interface Publisher {
  /** Gives every output or none, and has reopened each. */
  write(request: PublishRequest, signal?: AbortSignal): Promise<Publication>;
  /** For files made by any program. Damage is reported in the result; only a file past a cap, or locked, is refused. */
  inspect(file: DocumentFile, signal?: AbortSignal): Promise<Inspection>;
  /**
   * The text in reading order, a paragraph a line, with a tab between a row's cells. Contents, headers and
   * footers are left out. A damaged file is refused.
   */
  textOf(file: DocumentFile, signal?: AbortSignal): Promise<string>;
  /** Pages count from 1, and come 1,000 pixels wide. Office files need LibreOffice. */
  render(file: DocumentFile, pages: number[], signal?: AbortSignal): Promise<RenderedPages>;
  /** Of a PDF, or of an office file as LibreOffice lays it out. */
  countPages(file: DocumentFile, signal?: AbortSignal): Promise<number>;
}
