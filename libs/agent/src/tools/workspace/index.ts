import { editFile } from './edit-file.js';
import { listFiles } from './list-files.js';
import { readFile } from './read-file.js';
import { runCommand } from './run-command.js';
import { searchFiles } from './search-files.js';
import { writeFile } from './write-file.js';

export const workspaceTools = {
  read_file: readFile,
  list_files: listFiles,
  search_files: searchFiles,
  write_file: writeFile,
  edit_file: editFile,
  run_command: runCommand,
};
