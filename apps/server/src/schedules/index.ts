import type { Part, Services } from '../services.ts';
import { scheduleRoutes } from './routes.ts';
import { Scheduler } from './scheduler.ts';

export function createSchedules(services: Services): Part {
  const scheduler = new Scheduler(services);
  return {
    routes: scheduleRoutes(services),
    start: () => scheduler.start(),
    stop: () => scheduler.stop(),
  };
}
