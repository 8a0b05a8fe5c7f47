import type { FlowServices } from '../flows/library.ts';
import type { Part } from '../services.ts';

export function createAssist(_services: FlowServices): Part {
  return { routes: [] };
}
