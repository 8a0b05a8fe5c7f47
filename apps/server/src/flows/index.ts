import type { Part } from '../services.ts';
import { FlowLibrary, type FlowServices } from './library.ts';
import { transferRoutes } from './transfer-routes.ts';

export function createFlowsPart(services: FlowServices): Part {
  const library = new FlowLibrary(services);
  return { routes: transferRoutes(services, library) };
}
