import { ErasureResolver } from './erasure.resolver.js';
import { HistoryResolver } from './history.resolver.js';
import { ParkedResolver } from './parked.resolver.js';
import { ReplaysResolver } from './replays.resolver.js';

export const REPLAY_RESOLVERS = [HistoryResolver, ReplaysResolver, ParkedResolver, ErasureResolver];
