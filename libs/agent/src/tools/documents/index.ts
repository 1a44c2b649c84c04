import { inspectDocument } from './inspect-document.js';
import { viewPages } from './view-pages.js';
import { writeDocument } from './write-document.js';

export const documentTools = {
  write_document: writeDocument,
  inspect_document: inspectDocument,
  view_pages: viewPages,
};
