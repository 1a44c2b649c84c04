export { Knowledge, useFiles } from './knowledge';
export type { Shelf } from './uploads';
