import { FatalError, suggest, z } from '@millrace/kit';
import { ApiError } from '../api/api-error.ts';
import { defineRoute, type Route } from '../api/route.ts';
import type { Services } from '../services.ts';
import type { Endpoint, Endpoints } from './endpoints.ts';
import { newSecret, type Secrets } from './secrets.ts';
import { SIGNATURE_SCHEMES } from './signatures.ts';

const common = { group: 'Webhooks', role: 'editor' } as const;

const keepOldMinutes = z
  .number()
  .min(0)
  .max(7 * 24 * 60)
  .default(0)
  .describe('How long the secret that it replaces still works.');

const secretReply = z.object({ secret: z.string() });

const webhookSchema = z.object({
  trigger: z.string(),
  url: z.string(),
  shortUrl: z.string().nullable().describe("Only the flow's first webhook has one."),
  auth: z.string(),
  methods: z.array(z.string()),
  active: z.boolean().describe('Whether it takes calls.'),
  secret: z
    .object({ changedAt: z.string(), oldWorksUntil: z.string().nullable() })
    .nullable()
    .describe('Null until a secret is revealed or set.'),
});

export function secretRoutes(services: Services, endpoints: Endpoints, secrets: Secrets): Route[] {
  function webhooksOf(flow: string): readonly Endpoint[] {
    if (services.flows.get(flow)) return endpoints.of(flow);
    throw new ApiError(404, `There is no published flow "${flow}".`);
  }

  function find({ flow, trigger }: { flow: string; trigger: string }): Endpoint {
    const webhooks = webhooksOf(flow);
    const found = webhooks.find(({ triggerName }) => triggerName === trigger);
    if (found) return found;
    const names = webhooks.map(({ triggerName }) => triggerName);
    throw new ApiError(404, `"${flow}" has no webhook "${trigger}".${suggest(trigger, names)}`);
  }

  return [
    defineRoute({
      ...common,
      method: 'get',
      path: '/api/flows/:flow/webhooks',
      summary: "Lists the webhooks of a flow's published version, with their URLs.",
      reply: z.object({ webhooks: z.array(webhookSchema) }),
      async handle({ params }) {
        const times = await secrets.timesOf(params.flow);
        const webhooks = webhooksOf(params.flow).map((endpoint) => ({
          trigger: endpoint.triggerName,
          url: services.url() + endpoint.path,
          shortUrl: endpoint.shortPath ? services.url() + endpoint.shortPath : null,
          auth: endpoint.trigger.auth,
          methods: endpoint.trigger.methods,
          active: endpoint.isOn,
          secret: times.get(endpoint.triggerName) ?? null,
        }));
        return { webhooks };
      },
    }),
    defineRoute({
      ...common,
      method: 'post',
      path: '/api/flows/:flow/webhooks/:trigger/secret/reveal',
      summary: "Gives a webhook's secret, and makes one if it has none.",
      audit: 'webhook.reveal-secret',
      reply: secretReply,
      async handle({ params }) {
        try {
          return { secret: await secrets.reveal(find(params).name) };
        } catch (error) {
          // The vault's message says how to mend it.
          throw error instanceof FatalError ? new ApiError(409, error.message) : error;
        }
      },
    }),
    defineRoute({
      ...common,
      method: 'post',
      path: '/api/flows/:flow/webhooks/:trigger/secret/renew',
      summary: "Replaces a webhook's secret with a new random one.",
      audit: 'webhook.renew-secret',
      body: z.strictObject({ keepOldMinutes }),
      reply: secretReply,
      async handle({ params, body, audit }) {
        const secret = newSecret();
        await secrets.replace(find(params).name, secret, body.keepOldMinutes);
        audit({ keepOldMinutes: body.keepOldMinutes });
        return { secret };
      },
    }),
    defineRoute({
      ...common,
      method: 'put',
      path: '/api/flows/:flow/webhooks/:trigger/secret',
      summary: "Replaces a webhook's secret with one that the sender issued.",
      audit: 'webhook.set-secret',
      body: z.strictObject({ secret: z.string().trim().min(16).max(1000), keepOldMinutes }),
      async handle({ params, body, audit }) {
        const { name, trigger } = find(params);
        if (trigger.auth === 'standard' && !SIGNATURE_SCHEMES.standard.keyOf(body.secret)) {
          const message = 'A Standard Webhooks secret is "whsec_" and 16 or more bytes in base64.';
          throw new ApiError(400, message);
        }
        await secrets.replace(name, body.secret, body.keepOldMinutes);
        audit({ keepOldMinutes: body.keepOldMinutes });
      },
    }),
  ];
}
