import { entriesOf, isFields, z } from '@millrace/kit';
import { type FlowSummaryRow, findFlow, listFlows } from '@millrace/store/server/flows';
import { lastRuns } from '@millrace/store/server/last-runs';
import { statusSchema } from '../runs/schemas.ts';
import { schedulesOf } from '../schedules/flow-schedules.ts';
import { isoTime } from '../schedules/iso-time.ts';
import type { FlowServices } from './library.ts';
import type { PublishedFlow } from './published-flows.ts';
import { documentOf } from './source.ts';
import { summaryOf, summarySchema } from './views.ts';

export const listedSchema = summarySchema.extend({
  description: z.string().describe("The draft's, or empty."),
  triggers: z.array(z.string()).describe("The types of the draft's triggers, each once."),
  lastRun: z.object({ id: z.string(), status: statusSchema, startedAt: z.string() }).nullable(),
  nextRunAt: z.string().nullable().describe('When a schedule next starts it.'),
});

type Listed = z.output<typeof listedSchema>;
type DraftFacts = Pick<Listed, 'description' | 'triggers'>;

/** The list of flows. Reading a draft and stepping a cron are slow, so their results are kept. */
export class FlowListing {
  readonly #drafts = new Map<string, { revision: number; facts: DraftFacts }>();
  readonly #ticks = new WeakMap<PublishedFlow, { from: number; next: number }>();

  constructor(private readonly services: FlowServices) {}

  async list(isVisible: (id: string) => boolean): Promise<Listed[]> {
    const { store, flows } = this.services;
    const rows = (await listFlows(store.database)).filter(({ id }) => isVisible(id));
    const runs = await lastRuns(store.database);
    const listed: Listed[] = [];
    for (const row of rows) {
      listed.push({
        ...summaryOf(row, flows),
        ...(await this.#factsOf(row)),
        lastRun: runs.get(row.id) ?? null,
        nextRunAt: isoTime(this.#nextTickOf(flows.get(row.id))),
      });
    }
    return listed;
  }

  async #factsOf({ id, revision }: FlowSummaryRow): Promise<DraftFacts> {
    const known = this.#drafts.get(id);
    if (known?.revision === revision) return known.facts;
    const row = await findFlow(this.services.store.database, id);
    const facts = factsIn(row?.draft ?? '{}');
    this.#drafts.set(id, { revision, facts });
    return facts;
  }

  #nextTickOf(flow: PublishedFlow | undefined): number | undefined {
    if (!flow) return undefined;
    const now = this.services.clock.now();
    let known = this.#ticks.get(flow);
    if (!known || now < known.from || now >= known.next) {
      const ticks = schedulesOf(flow).flatMap(
        ({ isOn, ticks }) => (isOn && ticks.firstAfter(now)) || [],
      );
      known = { from: now, next: Math.min(...ticks) };
      this.#ticks.set(flow, known);
    }
    return Number.isFinite(known.next) ? known.next : undefined;
  }
}

function factsIn(draft: string): DraftFacts {
  const document = documentOf(draft);
  const { description, triggers } = isFields(document) ? document : {};
  const types = (isFields(triggers) ? entriesOf(triggers) : []).flatMap(([, trigger]) =>
    isFields(trigger) && typeof trigger.type === 'string' ? [trigger.type] : [],
  );
  return {
    description: typeof description === 'string' ? description : '',
    triggers: [...new Set(types)],
  };
}
