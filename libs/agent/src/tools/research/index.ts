import { compileReport } from './compile-report.js';
import { flagSource, listSources, readSource } from './source-tools.js';
import { fetchPage, webSearch } from './web-tools.js';

export const researchTools = {
  web_search: webSearch,
  fetch_page: fetchPage,
  read_source: readSource,
  list_sources: listSources,
  flag_source: flagSource,
  compile_report: compileReport,
};
