export { AgentFinder } from './agent-finder';
export { AllLimits, StoredTeam, UpdateTeam, type Team } from './documents';
export { RegisteredRepositories } from './repositories/documents';
export { RepositoriesDialog } from './repositories/repositories-dialog';
export { TeamAvatar } from './team-look';
