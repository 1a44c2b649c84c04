import { createRouter } from '@tanstack/react-router';
import { agentsRoutes } from './agents/routes';
import { forkRoutes } from './forks/routes';
import { Crashed, NotFound } from './frame/dead-ends';
import { memoryRoutes } from './memory/routes';
import { overviewRoutes } from './overview/routes';
import { protocolsRoutes } from './protocols/routes';
import { rootRoute } from './root-route';
import { runRoutes } from './run/routes';
import { teamsRoutes } from './teams/routes';
import { chatRoute } from './chat/routes';

const routeTree = rootRoute.addChildren([
  ...overviewRoutes,
  chatRoute,
  ...teamsRoutes,
  ...agentsRoutes,
  ...protocolsRoutes,
  ...memoryRoutes,
  ...runRoutes,
  ...forkRoutes,
]);

/** Call it once the sign-in link's token has left the address bar. */
export function createConsoleRouter() {
  return createRouter({
    routeTree,
    defaultPreload: 'intent',
    defaultErrorComponent: Crashed,
    defaultNotFoundComponent: NotFound,
    scrollToTopSelectors: ['#content'],
  });
}

declare module '@tanstack/react-router' {
  interface Register {
    router: ReturnType<typeof createConsoleRouter>;
  }
}
