export { Knowledge, useFiles } from './knowledge';
