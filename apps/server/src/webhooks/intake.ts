import type { WebhookTrigger } from '@millrace/flow';
import type { PublishedFlow } from '../flows/published-flows.ts';
import type { Part, Services } from '../services.ts';

/** A call that has passed every check. */
export interface WebhookCall {
  flow: PublishedFlow;
  triggerName: string;
  trigger: WebhookTrigger;
  /** `{ body, headers, query, method }`, as JSON. */
  record: string;
  eventId: string | undefined;
}

export interface Answer {
  runId: string;
  status: number;
  /** Names are in lower case. Without a `content-type`, the body is JSON. */
  headers?: Record<string, string> | undefined;
  body: string;
}

export interface Intake extends Part {
  /** Resolves once the call is on disk and has its answer, or with `full` if it was not taken. */
  accept(call: WebhookCall): Promise<Answer | 'full'>;
}

export function createIntake(_services: Services): Intake {
  return { routes: [], accept: async () => 'full' };
}
