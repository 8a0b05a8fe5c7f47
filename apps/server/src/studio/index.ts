import type { FlowServices } from '../flows/library.ts';
import type { Part } from '../services.ts';

export function createStudio(_services: FlowServices): Part {
  return { routes: [] };
}
