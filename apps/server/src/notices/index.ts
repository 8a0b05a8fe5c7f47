import type { Part, Services } from '../services.ts';
import { FollowUps } from './follow-ups.ts';
import { noticeRoutes } from './routes.ts';

export function createFollowUps(services: Services): Part {
  const followUps = new FollowUps(services);
  return {
    routes: noticeRoutes(services),
    start: () => followUps.start(),
    stop: () => followUps.stop(),
  };
}
