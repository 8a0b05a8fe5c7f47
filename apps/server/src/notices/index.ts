import type { Part, Services } from '../services.ts';

export function createFollowUps(_services: Services): Part {
  return { routes: [] };
}
