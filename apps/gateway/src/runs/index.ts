import { EntryResolver, FeedResolver } from './feed.resolver.js';
import { FileChangesResolver, MissionFilesResolver } from './file-changes.resolver.js';

export { FilesController } from './files.controller.js';

export const RUN_RESOLVERS = [FeedResolver, EntryResolver, MissionFilesResolver, FileChangesResolver];
