import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { oneOf, textIn } from '../editing/search-parameters';
import { knowledgePlaceIn } from '../knowledge/place';
import { rootRoute } from '../root-route';

const getParentRoute = () => rootRoute;

export interface TeamsSearch {
  q?: string;
  category?: string;
  state?: 'live' | 'offline';
  layout?: 'table';
  info?: string;
  dialog?: 'import';
}

export const teamsRoutes = [
  createRoute({
    getParentRoute,
    path: '/teams',
    validateSearch: (search): TeamsSearch => ({
      q: textIn(search.q),
      category: textIn(search.category),
      state: oneOf(['live', 'offline'], search.state),
      layout: oneOf(['table'], search.layout),
      info: textIn(search.info),
      dialog: oneOf(['import'], search.dialog),
    }),
    component: lazyRouteComponent(() => import('./list/teams-page'), 'TeamsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/new-team/$section',
    component: lazyRouteComponent(() => import('./editor/editor-pages'), 'NewTeamPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/teams/$teamId/edit/$section',
    validateSearch: knowledgePlaceIn,
    component: lazyRouteComponent(() => import('./editor/editor-pages'), 'EditTeamPage'),
  }),
] as const;
