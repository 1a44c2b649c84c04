import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { textIn } from '../editing/search-parameters';
import { rootRoute } from '../root-route';

const pages = () => import('./chat-pages');
const frame = createRoute({
  getParentRoute: () => rootRoute,
  path: '/chat',
  component: lazyRouteComponent(pages, 'ChatFrame'),
});
const getParentRoute = () => frame;

// Made inside the call of `addChildren`, they would lose their types, and every other route with them.
const children = [
  createRoute({ getParentRoute, path: '/', component: lazyRouteComponent(pages, 'StartChatPage') }),
  createRoute({
    getParentRoute,
    path: 'new',
    validateSearch: (search): { team?: string } => ({ team: textIn(search.team) }),
    component: lazyRouteComponent(pages, 'StartChatPage'),
  }),
  createRoute({
    getParentRoute,
    path: '$conversationId',
    component: lazyRouteComponent(pages, 'ConversationPage'),
  }),
] as const;

export const chatRoute = frame.addChildren(children);
