export { Part, Scope, Verbatim } from './card';
export { Resume, Stop, WaitingMission, type Waiting } from './documents';
export { MissionRequests, RequestCard } from './request-card';
export { TaskGraph, type GraphTask } from './task-graph';
