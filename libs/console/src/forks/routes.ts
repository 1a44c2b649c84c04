import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { textIn } from '../editing/search-parameters';
import { rootRoute } from '../root-route';

export const forkRoutes = [
  createRoute({
    getParentRoute: () => rootRoute,
    path: '/missions/$missionId/compare',
    validateSearch: (search): { with?: string } => ({ with: textIn(search.with) }),
    component: lazyRouteComponent(() => import('./compare-page'), 'ComparePage'),
  }),
] as const;
