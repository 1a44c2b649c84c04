import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { oneOf } from '../editing/search-parameters';
import { rootRoute } from '../root-route';
import { StartPage } from './start-page';

const getParentRoute = () => rootRoute;

export const overviewRoutes = [
  createRoute({ getParentRoute, path: '/', component: StartPage }),
  createRoute({
    getParentRoute,
    path: '/welcome',
    component: lazyRouteComponent(() => import('../settings/welcome-page'), 'WelcomePage'),
  }),
  createRoute({
    getParentRoute,
    path: '/settings',
    component: lazyRouteComponent(() => import('../settings/settings-page'), 'SettingsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/keys',
    component: lazyRouteComponent(() => import('../keys/keys-page'), 'KeysPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/inbox',
    component: lazyRouteComponent(() => import('./inbox-page'), 'InboxPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/missions',
    validateSearch: (search): { show?: 'open' | 'finished' | 'failed' } => ({
      show: oneOf(['open', 'finished', 'failed'], search.show),
    }),
    component: lazyRouteComponent(() => import('./missions-page'), 'MissionsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/costs',
    validateSearch: (search): { period?: 'day' | 'week' | 'year' } => ({
      period: oneOf(['day', 'week', 'year'], search.period),
    }),
    component: lazyRouteComponent(() => import('./costs-page'), 'CostsPage'),
  }),
] as const;
