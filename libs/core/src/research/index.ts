export * from './citations-check.js';
export * from './report-files.js';
export * from './sources.js';
export * from './web.js';
