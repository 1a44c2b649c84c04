import { createRootRoute } from '@tanstack/react-router';
import { Frame } from './frame/frame';

export const rootRoute = createRootRoute({ component: Frame });
