import { ConnectionsResolver } from '../connections/connections.resolver.js';
import { CONSOLE_RESOLVERS } from '../console/index.js';
import { DIRECTORY_RESOLVERS } from '../directory/index.js';
import { KeysResolver } from '../keys/keys.resolver.js';
import { MEMORY_RESOLVERS } from '../memory/index.js';
import { RUN_RESOLVERS } from '../runs/index.js';
import { MissionCommandsResolver } from './mission-commands.resolver.js';
import { MissionsResolver } from './missions.resolver.js';
import { ScheduleCommandsResolver, SchedulesResolver } from './schedules.resolver.js';
import { SubscriptionsResolver } from './subscriptions.resolver.js';
import { SystemResolver } from './system.resolver.js';
import { ProtocolsResolver } from '../protocols/protocols.resolver.js';
import { SimulationResolver } from '../simulation/simulation.resolver.js';
import { DESK_RESOLVERS } from '../desk/index.js';
import { PoolsResolver } from '../pools/pools.resolver.js';
import { CopiesResolver } from '../copies/copies.resolver.js';
import { REPLAY_RESOLVERS } from '../replay/index.js';

export const RESOLVERS = [
  MissionsResolver,
  CopiesResolver,
  MissionCommandsResolver,
  PoolsResolver,
  SchedulesResolver,
  ScheduleCommandsResolver,
  SubscriptionsResolver,
  SystemResolver,
  ...REPLAY_RESOLVERS,
  ...DIRECTORY_RESOLVERS,
  ...RUN_RESOLVERS,
  ...DESK_RESOLVERS,
  ...MEMORY_RESOLVERS,
  ...CONSOLE_RESOLVERS,
  ConnectionsResolver,
  KeysResolver,
  ProtocolsResolver,
  SimulationResolver,
];
