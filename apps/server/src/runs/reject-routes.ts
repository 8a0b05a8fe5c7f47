import { pipeline } from 'node:stream/promises';
import { planReplay } from '@millrace/engine';
import { availableBlocks } from '@millrace/host/blocks';
import { type KeptReject, type Store, z } from '@millrace/kit';
import type { SqlStore } from '@millrace/store';
import {
  dismissRejects,
  firstRejects,
  readRejects,
  rejectPages,
} from '@millrace/store/server/reject-search';
import { defineRoute, type Route } from '../api/route.ts';
import { blockIdsIn } from '../flows/block-ids.ts';
import type { Services } from '../services.ts';
import { publishedFlow } from './find.ts';
import { queueByHand } from './queue-by-hand.ts';
import { EXPORT_FORMATS, exportedLines, withPresentIds } from './reject-export.ts';
import { acceptedSchema, fieldsSchema, pageSize, valueSchema } from './schemas.ts';

const MOST_COUNTED = 10_000;
const CONTENT_TYPES = { jsonl: 'application/x-ndjson', csv: 'text/csv' };

const narrowing = z.strictObject({
  run: z.string().optional().describe("Only this run's."),
  block: z.string().optional().describe("Only this block's."),
});

const readingQuery = narrowing.extend({
  all: z.stringbool().optional().describe('Also those that are closed.'),
});

const choiceSchema = narrowing.extend({
  ids: z.array(z.string()).min(1).max(1000).optional().describe('Only these.'),
});

const rejectSchema = z.object({
  id: z.string(),
  runId: z.string(),
  block: z.string(),
  status: z.enum(['open', 'replayed', 'superseded', 'dismissed', 'dropped', 'staged']),
  createdAt: z.string(),
  place: z.string().nullable(),
  cause: z.string(),
  record: valueSchema,
  inputs: fieldsSchema,
});

export function rejectRoutes(services: Services): Route[] {
  const { store, flows } = services;
  return [
    defineRoute({
      method: 'get',
      path: '/api/flows/:flow/rejects',
      group: 'Rejects',
      summary: 'List open rejects, in the order in which they were met',
      role: 'viewer',
      query: readingQuery.extend({
        limit: pageSize(50, 200),
        cursor: z.string().optional().describe('The `next` of the page before.'),
      }),
      reply: z.object({
        remaining: z.number().describe('On this page and those after it.'),
        isRemainingCapped: z.boolean().describe('Counting stops at 10,000.'),
        rejects: z.array(rejectSchema),
        next: z.string().nullable(),
      }),
      async handle({ params: { flow }, query: { run, limit, cursor, ...chosen } }) {
        const ids = blockIdsIn(flows, flow);
        const filter = ids.choosing({ ...chosen, flow, runId: run });
        const found = await firstRejects(store.database, filter, MOST_COUNTED + 1, cursor);
        const rejects: KeptReject[] = [];
        for await (const page of readRejects(store, found.slice(0, limit))) rejects.push(...page);
        return {
          remaining: Math.min(found.length, MOST_COUNTED),
          isRemainingCapped: found.length > MOST_COUNTED,
          rejects: rejects.map((reject) => shown(ids.showing(reject))),
          next: (found.length > limit && found[limit - 1]?.sequence) || null,
        };
      },
    }),

    defineRoute({
      method: 'get',
      path: '/api/flows/:flow/rejects/export',
      group: 'Rejects',
      summary: 'Download open rejects with their records, as JSON Lines or CSV',
      role: 'viewer',
      query: readingQuery.extend({ format: z.enum(EXPORT_FORMATS).default('jsonl') }),
      async handle({ params: { flow }, query: { run, format, ...chosen }, response }) {
        const ids = blockIdsIn(flows, flow);
        const kept = rejectPages(store, ids.choosing({ ...chosen, flow, runId: run }));
        const pages = withPresentIds(kept, () => ids);
        response.attachment(`${flow}.rejects.${format}`).type(CONTENT_TYPES[format]);
        await pipeline(async function* () {
          for await (const lines of exportedLines(pages, format)) yield `${lines}\n`;
        }, response);
      },
    }),

    defineRoute({
      method: 'post',
      path: '/api/flows/:flow/rejects/dismiss',
      group: 'Rejects',
      summary: 'Close open rejects without replaying them',
      role: 'operator',
      body: choiceSchema,
      reply: z.object({ dismissed: z.number() }),
      audit: 'rejects.dismiss',
      async handle({ params: { flow }, body: { run, ...chosen }, audit }) {
        const filter = blockIdsIn(flows, flow).choosing({ ...chosen, flow, runId: run });
        const dismissed = await dismissRejects(store, filter);
        audit({ dismissed });
        return { dismissed };
      },
    }),

    defineRoute({
      method: 'post',
      path: '/api/flows/:flow/rejects/replay',
      group: 'Rejects',
      summary: 'Send open rejects through the published version: one run for each set of inputs',
      role: 'operator',
      body: choiceSchema,
      reply: z.object({ runs: z.array(acceptedSchema) }),
      status: 202,
      audit: 'rejects.replay',
      async handle({ caller, params, body: { run, ...chosen }, audit }) {
        const flow = publishedFlow(services, params.flow);
        const choice = { ...chosen, runId: run };
        const host = { blocks: availableBlocks(), store: readingInSteps(store, flow.id) };
        const wanted = (await planReplay(flow.source, choice, host)).map(
          ({ inputs, inputsKey }) => ({
            trigger: 'replay' as const,
            mode: 'incremental' as const,
            inputs,
            request: { replay: { ...choice, inputsKey } },
          }),
        );
        const ids = await queueByHand(services, flow, caller, wanted);
        audit({ runs: ids.length });
        return { runs: ids.map((id) => ({ id, status: 'queued' as const })) };
      },
    }),
  ];
}

function shown(reject: KeptReject): z.output<typeof rejectSchema> {
  const { id, runId, block, status, createdAt, place, cause, record, inputs } = reject;
  return { id, runId, block, status, createdAt, place, cause, record, inputs };
}

/** A plan reads every open reject, which in one go would stall the request thread. */
function readingInSteps(store: SqlStore, flow: string): Store {
  return {
    ...store,
    stateOf: (key) => store.stateOf(key),
    folderOf: (attempt) => store.folderOf(attempt),
    fencedFor: (run) => store.fencedFor(run),
    rejects: {
      pages: (filter) => rejectPages(store, { ...filter, flow }),
      openKeys: (id) => store.rejects.openKeys(id),
    },
  };
}
