export { WaitingMission } from './documents';
export { MissionRequests, RequestCard } from './request-card';
export { TaskGraph, type GraphTask } from './task-graph';
