import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import { readReport, type Report, type ReportForm } from '#domain';
import { DocumentError } from '../ports/documents.js';
import type { Workspace } from '../ports/workspaces.js';

/** The plain text of an HTML, DOCX or PDF file, a paragraph on a line. Throws `DocumentError`. */
export type TextOf = (file: { name: string; content: Uint8Array }) => Promise<string>;

const MAX_REPORT_CHARACTERS = 1_000_000;
const FORMS: Record<string, ReportForm> = {
  '.md': 'markdown',
  '.markdown': 'markdown',
  '.txt': 'markdown',
  '.html': 'lines',
  '.htm': 'lines',
  '.docx': 'lines',
  '.pdf': 'wrapped',
};

/** Undefined for a file that is not of a kind that reports are. */
export function reportFormOf(name: string): ReportForm | undefined {
  return FORMS[path.posix.extname(name).toLowerCase()];
}

/** Throws `DocumentError` for a text that is too long to check. */
export function reportOf(name: string, text: string): Report {
  if (text.length <= MAX_REPORT_CHARACTERS) return readReport(name, text, reportFormOf(name) ?? 'markdown');
  throw new DocumentError('tooLarge', `It has over ${MAX_REPORT_CHARACTERS} characters. Split it.`);
}

/** Throws `WorkspaceError` or `DocumentError`. */
export async function draftText(workspace: Workspace, name: string): Promise<string> {
  const content = await workspace.readFile(name);
  if (isUtf8(content)) return new TextDecoder().decode(content);
  throw new DocumentError('unsupported', 'It is not text in UTF-8.');
}
