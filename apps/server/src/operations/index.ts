import type { Part, Services } from '../services.ts';
import { createHealth } from './health.ts';

export function createOperations(_services: Services): Part {
  return createHealth();
}
