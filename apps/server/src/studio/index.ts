import { FlowLibrary, type FlowServices } from '../flows/library.ts';
import type { Part } from '../services.ts';
import type { Captures } from '../webhooks/captures.ts';
import { captureRoutes } from './capture-routes.ts';
import { outlineRoute } from './outline-route.ts';
import { pinRoutes } from './pin-routes.ts';
import { samplesRoute } from './samples/route.ts';
import { Sampler } from './samples/sampler.ts';

/** What an editor of flows asks as people work. */
export function createStudio(services: FlowServices, captures: Captures): Part {
  // Only read from: changes must all go through the flows part's own.
  const library = new FlowLibrary(services);
  const sampler = new Sampler(services);
  return {
    routes: [
      outlineRoute(services, library, sampler),
      samplesRoute(services, library, sampler),
      ...pinRoutes(services, library),
      ...captureRoutes(services, library, captures),
    ],
    stop: () => sampler.stop(),
  };
}
