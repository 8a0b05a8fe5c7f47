import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Part, Services } from '../services.ts';
import type { Intake } from './intake.ts';

export interface Webhooks extends Part {
  /** Takes every request under `/hooks/`, ahead of Express. */
  handle(request: IncomingMessage, response: ServerResponse): void;
}

export function createWebhooks(_services: Services, _intake: Pick<Intake, 'accept'>): Webhooks {
  return { routes: [], handle: (_request, response) => response.writeHead(404).end() };
}
