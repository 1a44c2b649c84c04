import { ChangesResolver } from './changes.resolver.js';
import { DemoResolver } from './demo.resolver.js';
import { InboxResolver } from './inbox.resolver.js';
import { SpendingResolver } from './spending.resolver.js';

export const CONSOLE_RESOLVERS = [ChangesResolver, DemoResolver, InboxResolver, SpendingResolver];
