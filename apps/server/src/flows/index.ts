import type { Part, Services } from '../services.ts';

export function createFlowsPart(_services: Services): Part {
  return { routes: [] };
}
