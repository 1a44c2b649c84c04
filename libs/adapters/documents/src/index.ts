export { createDocumentReader, type DocumentReaderOptions } from './document-reader.js';
// These two have no cap on time or memory. Services use the reader.
export { parseFile } from './parse-file.js';
export { parsePage } from './parse-page.js';
