import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { textIn } from '../editing/search-parameters';
import { rootRoute } from '../root-route';

const getParentRoute = () => rootRoute;
const editor = () => import('./protocol-editor');

export const protocolsRoutes = [
  createRoute({
    getParentRoute,
    path: '/protocols',
    component: lazyRouteComponent(() => import('./protocols-page'), 'ProtocolsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/protocols/$name',
    component: lazyRouteComponent(() => import('./protocol-page'), 'ProtocolPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/protocols/$name/edit',
    component: lazyRouteComponent(editor, 'EditProtocolPage'),
  }),
  // A protocol may be called "new".
  createRoute({
    getParentRoute,
    path: '/protocols/own/new',
    validateSearch: (search): { from?: string } => ({ from: textIn(search.from) }),
    component: lazyRouteComponent(editor, 'NewProtocolPage'),
  }),
] as const;
