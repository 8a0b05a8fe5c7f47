import { unescape as percentDecode } from 'node:querystring';
import type { WebhookTrigger } from '@millrace/flow';
import type { FieldReader } from '@millrace/kit';
import type { SqlStore } from '@millrace/store';
import type { WebhookName } from '@millrace/store/server/webhook-secrets';
import type { PublishedFlow, PublishedFlows } from '../flows/published-flows.ts';
import { OwnRateLimit, type RateLimit, SharedRateLimit } from './rate-limit.ts';
import { eventIdReader } from './record.ts';

/** A webhook trigger of a published flow, with what each call needs worked out beforehand. */
export interface Endpoint {
  readonly flow: PublishedFlow;
  readonly triggerName: string;
  readonly trigger: WebhookTrigger;
  readonly name: WebhookName;
  /** `/hooks/FLOW/TRIGGER`. */
  readonly path: string;
  /** `/hooks/FLOW`, for the flow's first webhook. */
  readonly shortPath: string | undefined;
  /** One that is off answers 404, but its refusals are counted. */
  readonly isOn: boolean;
  readonly methods: readonly string[];
  readonly nesting: number;
  readonly rateLimit: RateLimit | undefined;
  readonly readEventId: FieldReader;
}

export class Endpoints {
  readonly #byPath = new Map<string, Endpoint>();
  readonly #byFlow = new Map<string, readonly Endpoint[]>();

  constructor(
    private readonly flows: PublishedFlows,
    private readonly store: SqlStore,
  ) {
    this.rebuild();
  }

  at(path: string): Endpoint | undefined {
    return this.#byPath.get(path) ?? this.#byPath.get(usualSpelling(path));
  }

  of(flow: string): readonly Endpoint[] {
    return this.#byFlow.get(flow) ?? [];
  }

  /** Looks at every flow, because one also changes when a flow that it calls does. */
  rebuild(): void {
    const current = [...this.flows.all()].map((flow) => {
      const before = this.of(flow.id);
      const isSame = before[0]?.flow === flow;
      return [flow.id, isSame ? before : endpointsOf(flow, before, this.store)] as const;
    });
    this.#byPath.clear();
    this.#byFlow.clear();
    for (const [flow, endpoints] of current) {
      this.#byFlow.set(flow, endpoints);
      for (const endpoint of endpoints) {
        this.#byPath.set(endpoint.path, endpoint);
        if (endpoint.shortPath) this.#byPath.set(endpoint.shortPath, endpoint);
      }
    }
  }
}

function endpointsOf(
  flow: PublishedFlow,
  before: readonly Endpoint[],
  store: SqlStore,
): Endpoint[] {
  const flowPath = `/hooks/${flow.id}`;
  const endpoints: Endpoint[] = [];
  for (const [triggerName, trigger] of flow.checked.document.triggers) {
    if (trigger.type !== 'webhook') continue;
    const earlier = before.find((endpoint) => endpoint.triggerName === triggerName);
    const path = `${flowPath}/${triggerName}`;
    endpoints.push({
      flow,
      triggerName,
      trigger,
      name: { flow: flow.id, trigger: triggerName },
      path,
      shortPath: endpoints.length === 0 ? flowPath : undefined,
      isOn: flow.isActive && !trigger.disabled,
      methods: trigger.methods,
      nesting: flow.checked.document.limits.nesting,
      rateLimit: rateLimitOf({ trigger, path }, earlier?.rateLimit, store),
      readEventId: eventIdReader(trigger),
    });
  }
  return endpoints;
}

/** Publishing again does not hand out a fresh allowance. */
function rateLimitOf(
  { trigger: { rateLimit }, path }: Pick<Endpoint, 'trigger' | 'path'>,
  earlier: RateLimit | undefined,
  { database, shared }: SqlStore,
) {
  if (!rateLimit) return undefined;
  const { count, seconds } = rateLimit;
  if (earlier?.count === count && earlier.seconds === seconds) return earlier;
  return shared
    ? new SharedRateLimit(database, path, count, seconds)
    : new OwnRateLimit(count, seconds);
}

/** Some callers escape more than they need to, or add a last slash. */
function usualSpelling(path: string): string {
  return percentDecode(path.replace(/\/$/, ''));
}
