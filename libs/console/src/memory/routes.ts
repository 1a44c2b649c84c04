import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { countIn, oneOf, textIn } from '../editing/search-parameters';
import { rootRoute } from '../root-route';

const getParentRoute = () => rootRoute;

export const SCOPES = ['user', 'team', 'agent'] as const;
export const STATUSES = ['lasting', 'unconfirmed', 'provisional', 'lapsed', 'withdrawn'] as const;

export interface LessonsSearch {
  scope?: (typeof SCOPES)[number];
  owner?: string;
  status?: (typeof STATUSES)[number];
}

export const memoryRoutes = [
  createRoute({
    getParentRoute,
    path: '/memory',
    validateSearch: (search): LessonsSearch => ({
      scope: oneOf(SCOPES, search.scope),
      owner: textIn(search.owner),
      status: oneOf(STATUSES, search.status),
    }),
    component: lazyRouteComponent(() => import('./lessons/lessons-page'), 'LessonsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/memory/skills',
    component: lazyRouteComponent(() => import('./skills/skills-page'), 'SkillsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/memory/skills/$name',
    validateSearch: (search): { version?: number } => ({ version: countIn(search.version) }),
    component: lazyRouteComponent(() => import('./skills/skill-page'), 'SkillPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/memory/proposals',
    validateSearch: (search): { show?: 'all' } => ({ show: oneOf(['all'], search.show) }),
    component: lazyRouteComponent(() => import('./skills/proposals-page'), 'ProposalsPage'),
  }),
] as const;
