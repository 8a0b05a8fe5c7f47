import { z } from '@millrace/kit';
import { listFlows } from '@millrace/store/server/flows';
import { ApiError } from '../api/api-error.ts';
import { defineRoute, type Route } from '../api/route.ts';
import { flowId } from './flow-id.ts';
import type { FlowLibrary, FlowServices } from './library.ts';
import { localDiskNotice, noticeSchema } from './local-disk-notice.ts';
import { textFrom, writtenShape } from './written.ts';

const importedFlow = z.strictObject({
  id: flowId,
  ...writtenShape,
  revision: z.int().optional().describe('The revision of the draft that this replaces.'),
});

const importResult = z.object({
  id: z.string(),
  revision: z.int(),
  version: z.int().nullable(),
  isNew: z.boolean(),
  isDraftChanged: z.boolean(),
  isNewVersion: z.boolean(),
  notice: noticeSchema,
});

const exportedFlow = z.object({ id: z.string(), revision: z.int(), text: z.string() });

export function transferRoutes(services: FlowServices, library: FlowLibrary): Route[] {
  const { store } = services;
  return [
    defineRoute({
      method: 'post',
      path: '/api/import',
      group: 'Flows',
      summary: 'Save several flows, and publish them if asked: all of them, or none',
      role: 'editor',
      audit: 'flow.import',
      body: z.strictObject({
        flows: z.array(importedFlow).min(1).max(1000),
        publish: z.boolean().default(false),
        force: z.boolean().default(false).describe('Replaces drafts whatever their revision.'),
      }),
      reply: z.object({ flows: z.array(importResult) }),
      async handle({ caller, body: { flows, publish, force }, audit }) {
        const edits = flows.map((flow) => ({
          id: flow.id,
          text: textFrom(flow),
          basedOn: force ? ('any' as const) : flow.revision,
        }));
        const saved = await library.save(edits, caller, { publish });
        audit({ flows: flows.map(({ id }) => id).join(' '), publish, force });
        const results = saved.map(async ({ row: { id, revision, version }, ...step }) => {
          const { isNew, isDraftChanged, isNewVersion } = step;
          const notice = publish ? await localDiskNotice(id, services) : undefined;
          return { id, revision, version, isNew, isDraftChanged, isNewVersion, notice };
        });
        return { flows: await Promise.all(results) };
      },
    }),

    defineRoute({
      method: 'get',
      path: '/api/export',
      group: 'Flows',
      summary: 'Get drafts as they were written, in the form that an import takes',
      role: 'viewer',
      query: z.strictObject({
        flows: z.string().optional().describe('Ids, with commas between. The default is all.'),
      }),
      reply: z.object({ flows: z.array(exportedFlow) }),
      async handle({ caller, query }) {
        const mayView = (id: string) => caller.mayOnFlow(id, 'viewer');
        const ids =
          query.flows?.split(',') ??
          (await listFlows(store.database)).map(({ id }) => id).filter(mayView);
        const flows = [];
        for (const id of new Set(ids)) {
          if (!mayView(id)) throw new ApiError(404, `There is no flow "${id}".`);
          const { revision, draft } = await library.find(id);
          flows.push({ id, revision, text: draft });
        }
        return { flows };
      },
    }),
  ];
}
