import { createRoute, lazyRouteComponent, redirect } from '@tanstack/react-router';
import { rootRoute } from '../root-route';

const getParentRoute = () => rootRoute;

export const overviewRoutes = [
  createRoute({ getParentRoute, path: '/', beforeLoad: () => redirect({ to: '/inbox', replace: true }) }),
  createRoute({
    getParentRoute,
    path: '/inbox',
    component: lazyRouteComponent(() => import('./inbox-page'), 'InboxPage'),
  }),
] as const;
