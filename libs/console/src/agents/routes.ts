import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { rootRoute } from '../root-route';
import { oneOf, textIn } from '../editing/search-parameters';

const getParentRoute = () => rootRoute;

export const agentsRoutes = [
  createRoute({
    getParentRoute,
    path: '/agents',
    validateSearch: (search): { q?: string; dialog?: 'import' } => ({
      q: textIn(search.q),
      dialog: oneOf(['import'], search.dialog),
    }),
    component: lazyRouteComponent(() => import('./agents-page'), 'AgentsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/new-agent',
    component: lazyRouteComponent(() => import('./agent-page'), 'NewAgentPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/agents/$agentId',
    component: lazyRouteComponent(() => import('./agent-page'), 'AgentPage'),
  }),
] as const;
