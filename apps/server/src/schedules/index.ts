import type { Part, Services } from '../services.ts';

export function createSchedules(_services: Services): Part {
  return { routes: [] };
}
