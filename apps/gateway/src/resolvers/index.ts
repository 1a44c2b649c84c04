import { ChangesResolver } from '../console/changes.resolver.js';
import { DIRECTORY_RESOLVERS } from '../directory/index.js';
import { MissionCommandsResolver } from './mission-commands.resolver.js';
import { MissionsResolver } from './missions.resolver.js';
import { ScheduleCommandsResolver, SchedulesResolver } from './schedules.resolver.js';
import { SubscriptionsResolver } from './subscriptions.resolver.js';
import { SystemResolver } from './system.resolver.js';

export const RESOLVERS = [
  MissionsResolver,
  MissionCommandsResolver,
  SchedulesResolver,
  ScheduleCommandsResolver,
  SubscriptionsResolver,
  SystemResolver,
  ...DIRECTORY_RESOLVERS,
  ChangesResolver,
];
