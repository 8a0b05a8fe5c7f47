import { z } from '@millrace/kit';
import { listVersions, type VersionSummary } from '@millrace/store/server/flow-versions';
import { defineRoute, type Route } from '../api/route.ts';
import { requireRevision } from './edits.ts';
import type { FlowLibrary, FlowServices } from './library.ts';
import { localDiskNotice, noticeSchema } from './local-disk-notice.ts';
import { contentOf, contentShape, detailOf, detailSchema } from './views.ts';
import { revisionSetting } from './written.ts';

const versionSchema = z.object({
  version: z.int(),
  publishedAt: z.string(),
  publishedBy: z.string(),
});

const publishedSchema = detailSchema.extend({ notice: noticeSchema });

function versionOf({ version, published_at, published_by }: VersionSummary) {
  return { version, publishedAt: published_at, publishedBy: published_by };
}

export function versionRoutes(services: FlowServices, library: FlowLibrary): Route[] {
  return [
    defineRoute({
      method: 'post',
      path: '/api/flows/:flow/publish',
      group: 'Flows',
      summary: "Make the draft the current version; a flow's first publish activates it",
      role: 'editor',
      audit: 'flow.publish',
      body: z.strictObject({ revision: revisionSetting }),
      reply: publishedSchema,
      async handle({ caller, params, body: { revision }, audit }) {
        const seen = await library.find(params.flow);
        // Otherwise another's edits would go live unseen, on this caller's authority.
        requireRevision(seen, revision);
        const edit = { id: seen.id, text: seen.draft, basedOn: revision };
        const row = await library.saveOne(edit, caller, { publish: true });
        audit({ version: row.version ?? 0 });
        const notice = await localDiskNotice(row.id, services);
        return { ...(await detailOf(row, services, caller)), notice };
      },
    }),

    defineRoute({
      method: 'get',
      path: '/api/flows/:flow/versions',
      group: 'Flows',
      summary: "List a flow's versions, newest first",
      role: 'viewer',
      query: z.strictObject({
        limit: z.coerce.number().int().min(1).max(1000).default(100),
        before: z.coerce.number().int().optional().describe('Only those with a lower number.'),
      }),
      reply: z.object({ versions: z.array(versionSchema) }),
      async handle({ params, query }) {
        await library.find(params.flow);
        const versions = await listVersions(services.store.database, params.flow, query);
        return { versions: versions.map(versionOf) };
      },
    }),

    defineRoute({
      method: 'get',
      path: '/api/flows/:flow/versions/:version',
      group: 'Flows',
      summary: 'Get one version, also of a flow that was deleted',
      role: 'viewer',
      reply: versionSchema.extend(contentShape),
      async handle({ params }) {
        const found = await library.version(params.flow, params.version);
        return { ...versionOf(found), ...contentOf(found.text) };
      },
    }),

    defineRoute({
      method: 'post',
      path: '/api/flows/:flow/versions/:version/restore',
      group: 'Flows',
      summary: 'Make a version the draft, and publish it as a new one if asked',
      role: 'editor',
      audit: 'flow.restore',
      body: z.strictObject({ revision: revisionSetting, publish: z.boolean().default(false) }),
      reply: publishedSchema,
      async handle({ caller, params, body: { revision, publish }, audit }) {
        const { id } = await library.find(params.flow);
        const { text } = await library.version(id, params.version);
        const row = await library.saveOne({ id, text, basedOn: revision }, caller, { publish });
        audit({ publish });
        const notice = publish ? await localDiskNotice(id, services) : undefined;
        return { ...(await detailOf(row, services, caller)), notice };
      },
    }),
  ];
}
