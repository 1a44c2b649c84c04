export { Part, Scope, Verbatim } from './card';
export { Resume, Stop, WaitingMission, type Waiting } from './documents';
export { MissionRequests } from './request-card';
export { TaskGraph } from './task-graph';
