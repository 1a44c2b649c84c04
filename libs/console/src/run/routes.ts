import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { rootRoute } from '../root-route';
import { placeIn } from './places';

const getParentRoute = () => rootRoute;
const pages = () => import('./run-pages');

export const runRoutes = [
  createRoute({
    getParentRoute,
    path: '/teams/$teamId',
    component: lazyRouteComponent(pages, 'LatestRunPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/teams/$teamId/$view',
    validateSearch: placeIn,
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
    validateSearch: placeIn,
    component: lazyRouteComponent(pages, 'MissionPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/missions/$missionId/print',
    component: lazyRouteComponent(() => import('./result/print-page'), 'PrintPage'),
  }),
] as const;
