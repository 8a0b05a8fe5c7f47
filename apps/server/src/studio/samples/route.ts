import { isFields, stringifyJson } from '@millrace/kit';
import { hangUpOf } from '../../api/hang-up.ts';
import { defineRoute, type Route } from '../../api/route.ts';
import { requireAuthority } from '../../flows/authority.ts';
import { chosenDocument } from '../../flows/choice.ts';
import { examine } from '../../flows/examine.ts';
import type { FlowLibrary, FlowServices } from '../../flows/library.ts';
import { Pins } from '../pins.ts';
import { planSamples } from './plan.ts';
import { inspectExcerpt } from './probes.ts';
import type { Sampler } from './sampler.ts';
import { requestSchema, samplesSchema } from './schemas.ts';

export function samplesRoute(
  { flows, store }: FlowServices,
  library: FlowLibrary,
  sampler: Sampler,
): Route {
  return defineRoute({
    method: 'post',
    path: '/api/flows/:flow/samples',
    group: 'Studio',
    summary: 'Run what leads to one block on a few records, and give what goes in and out of it',
    role: 'editor',
    audit: 'flow.sample',
    isFrequent: true,
    body: requestSchema,
    reply: samplesSchema,
    async handle({ caller, params: { flow }, body, response }) {
      const { block, records, fresh } = body;
      const document = await chosenDocument(library, flow, body);
      const pins = await new Pins(store.database, flow, document).read();
      const { known, run } = planSamples(
        isFields(document) ? document : {},
        block,
        pins,
        (text) => {
          const examined = examine(flow, flows.textsWith({ [flow]: text }), inspectExcerpt);
          requireAuthority(caller, examined);
          return examined;
        },
      );
      if (!run) return known;

      const job = {
        ...{ flow, block, records, fresh },
        texts: run.texts,
        inputs: stringifyJson(body.inputs),
        starts: stringifyJson([...run.start.records]),
        trigger: run.start.trigger,
        visible: known.names.from,
      };
      const taken = await sampler.take(job, hangUpOf(response));
      return {
        ...known,
        in: taken.in,
        out: { ...known.out, ...taken.out },
        failures: taken.failures,
        blockedBy: taken.blockedBy ?? known.blockedBy,
        notes: [...known.notes, ...taken.notes],
      };
    },
  });
}
