import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { oneOf, textIn } from '../editing/search-parameters';
import { rootRoute } from '../root-route';
import { CARDS, STEPS, type Place } from './places';

const getParentRoute = () => rootRoute;
const pages = () => import('./run-pages');

const validateSearch = (search: Record<string, unknown>): Place => ({
  card: oneOf(CARDS, search.card),
  step: oneOf(STEPS, search.step),
  show: oneOf(['tasks'], search.show),
  task: textIn(search.task),
  agent: textIn(search.agent),
  evidence: textIn(search.evidence),
});

export const runRoutes = [
  createRoute({
    getParentRoute,
    path: '/teams/$teamId',
    component: lazyRouteComponent(pages, 'LatestRunPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/teams/$teamId/$view',
    validateSearch,
    component: lazyRouteComponent(pages, 'NewRunPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/missions/$missionId',
    component: lazyRouteComponent(pages, 'LastViewPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/missions/$missionId/$view',
    validateSearch,
    component: lazyRouteComponent(pages, 'MissionPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/missions/$missionId/print',
    component: lazyRouteComponent(() => import('./result/print-page'), 'PrintPage'),
  }),
] as const;
