import type { IncomingMessage, ServerResponse } from 'node:http';
import { parseJson } from '@millrace/kit';
import type { Part, Services } from '../services.ts';
import { Endpoints } from './endpoints.ts';
import type { Intake } from './intake.ts';

export interface Webhooks extends Part {
  /** Takes every request under `/hooks/`, ahead of Express. */
  handle(request: IncomingMessage, response: ServerResponse): void;
}

export function createWebhooks(services: Services, intake: Pick<Intake, 'accept'>): Webhooks {
  const endpoints = new Endpoints(services.flows);
  services.events.on('flow', () => endpoints.rebuild());

  function handle(request: IncomingMessage, response: ServerResponse): void {
    const endpoint = endpoints.at(request.url ?? '');
    if (!endpoint?.isOn || endpoint.trigger.auth !== 'none') {
      response.writeHead(404).end();
      return;
    }
    const chunks: Buffer[] = [];
    request.on('data', (chunk) => chunks.push(chunk));
    request.on('end', async () => {
      try {
        const text = Buffer.concat(chunks).toString();
        parseJson(text);
        const { flow, triggerName, trigger } = endpoint;
        const record = `{"body":${text},"headers":{},"query":{},"method":"${request.method}"}`;
        const answer = await intake.accept({
          flow,
          triggerName,
          trigger,
          record,
          eventId: undefined,
        });
        if (answer === 'full') response.writeHead(429).end();
        else {
          response.writeHead(answer.status, {
            'content-type': 'application/json',
            'content-length': Buffer.byteLength(answer.body),
            'x-millrace-run': answer.runId,
          });
          response.end(answer.body);
        }
      } catch (error) {
        response.writeHead(error instanceof SyntaxError ? 400 : 503).end();
      }
    });
  }
  return { routes: [], handle };
}
