import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseFlowText } from '@millrace/flow';
import { z } from '@millrace/kit';
import { findFlow, listFlows } from '@millrace/store/server/flows';
import { ApiError } from '../api/api-error.ts';
import { defineRoute, type Route } from '../api/route.ts';
import type { Services } from '../services.ts';

const EXTENSION = '.flow.json';
const common = { method: 'get', group: 'Examples', role: 'editor' } as const;

const typed = z.record(z.string(), z.object({ type: z.string() })).default({});

const writtenSchema = z.object({
  name: z.string(),
  description: z.string(),
  inputs: z.object({ api: z.unknown().optional() }).default({}),
  triggers: typed,
  blocks: typed,
});

const exampleSchema = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  triggers: z.array(z.string()).describe('Their types, each once.'),
  blocks: z.array(z.string()).describe("Their types, in the file's order."),
  needsSampleApi: z.boolean(),
});

export function exampleRoutes({ settings, store }: Services): Route[] {
  async function exampleIds(): Promise<string[]> {
    if (!existsSync(settings.examples)) return [];
    const names = (await readdir(settings.examples)).filter((name) => name.endsWith(EXTENSION));
    return names.map((name) => name.slice(0, -EXTENSION.length)).sort();
  }

  const textOfExample = (id: string) => readFile(join(settings.examples, id + EXTENSION), 'utf8');

  async function describe(id: string): Promise<z.output<typeof exampleSchema>> {
    const written = writtenSchema.parse(parseFlowText(await textOfExample(id)));
    const typesOf = (members: z.output<typeof typed>) =>
      Object.values(members).map(({ type }) => type);
    return {
      id,
      name: written.name,
      description: written.description,
      triggers: [...new Set(typesOf(written.triggers))],
      blocks: typesOf(written.blocks),
      needsSampleApi: written.inputs.api !== undefined,
    };
  }

  /** A deleted flow's id is passed over too, as a new flow would take up its pointers. */
  async function freeIdLike(wanted: string): Promise<string> {
    const taken = new Set((await listFlows(store.database)).map(({ id }) => id.toLowerCase()));
    for (let number = 1; ; number++) {
      const id = number === 1 ? wanted : `${wanted}-${number}`;
      if (!taken.has(id.toLowerCase()) && !(await findFlow(store.database, id))) return id;
    }
  }

  return [
    defineRoute({
      ...common,
      path: '/api/examples',
      summary: 'List the example flows',
      reply: z.object({ examples: z.array(exampleSchema) }),
      handle: async () => ({ examples: await Promise.all((await exampleIds()).map(describe)) }),
    }),

    defineRoute({
      ...common,
      path: '/api/examples/:example',
      summary: "Get an example's file, and an id for a copy of it",
      reply: z.object({
        text: z.string(),
        freeId: z.string().describe('No flow has had it.'),
      }),
      async handle({ params: { example } }) {
        if (!(await exampleIds()).includes(example)) {
          throw new ApiError(404, `There is no example "${example}".`);
        }
        return { text: await textOfExample(example), freeId: await freeIdLike(example) };
      },
    }),
  ];
}
