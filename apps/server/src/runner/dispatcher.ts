import type { PublishedFlows } from '../flows/published-flows.ts';
import type { Core } from '../services.ts';
import type { Runner } from './runner.ts';

export function createRunner(_core: Core, _flows: PublishedFlows): Runner {
  return {
    routes: [],
    cancel: async () => false,
    preview: async () => null,
    progressOf: () => undefined,
    figures: () => ({ workers: 0, running: 0, workersLost: 0 }),
  };
}
