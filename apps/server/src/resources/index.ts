import type { Part, Services } from '../services.ts';

export function createResourcesPart(_services: Services): Part {
  return { routes: [] };
}
