import type { Part, Services } from '../services.ts';

export function createOperations(_services: Services): Part {
  return { routes: [] };
}
