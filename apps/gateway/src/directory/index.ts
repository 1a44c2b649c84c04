import { AgentCommandsResolver } from './agents.resolver.js';
import { CategoryCommandsResolver } from './categories.resolver.js';
import { DirectoryCommands } from './directory-commands.js';
import { DirectoryReads } from './directory-reads.js';
import { DirectoryResolver } from './queries.resolver.js';
import { RepositoryCommandsResolver } from './repositories.resolver.js';
import { TeamCommandsResolver } from './teams.resolver.js';

export { ImagesController } from './images.controller.js';

export const DIRECTORY_RESOLVERS = [
  DirectoryResolver,
  AgentCommandsResolver,
  TeamCommandsResolver,
  CategoryCommandsResolver,
  RepositoryCommandsResolver,
];
export const DIRECTORY_PROVIDERS = [DirectoryCommands, DirectoryReads];
