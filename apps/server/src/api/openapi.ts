import type { JsonSchema } from '@millrace/flow';
import { z } from '@millrace/kit';
import { defineRoute, type Route, type RouteDescription } from './route.ts';

const PARAMETER = /[:*](\w+)/g;

const refusalSchema = z.object({
  error: z.string(),
  problems: z
    .array(
      z.object({
        block: z.string().optional(),
        setting: z.string().optional(),
        message: z.string(),
      }),
    )
    .optional(),
});

/** The routes, and one more that describes them all. */
export function withOpenApi(routes: readonly Route[], version: string): Route[] {
  let document: ReturnType<typeof openApiDocument> | undefined;
  const all: Route[] = [
    ...routes,
    defineRoute({
      method: 'get',
      path: '/api/openapi.json',
      group: 'Description',
      summary: 'Describe this API in OpenAPI 3.1',
      role: 'viewer',
      reply: z.looseObject({ openapi: z.string() }),
      handle() {
        document ??= openApiDocument(all, version);
        return document;
      },
    }),
  ];
  return all;
}

export function openApiDocument(routes: readonly RouteDescription[], version: string) {
  const schemas: Record<string, JsonSchema> = {};
  const contentOf: ContentOf = (name, schema, io) => {
    const $ref = `#/components/schemas/${name}`;
    // A recursive schema refers to itself from its own root.
    const text = JSON.stringify(jsonSchemaOf(schema, io));
    schemas[name] = JSON.parse(text.replaceAll('"$ref":"#', () => `"$ref":"${$ref}`));
    return { 'application/json': { schema: { $ref } } };
  };

  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = route.path.replace(PARAMETER, '{$1}');
    paths[path] = { ...paths[path], [route.method]: operationOf(route, contentOf) };
  }
  const content = contentOf('Refusal', refusalSchema, 'output');
  return {
    openapi: '3.1.0',
    info: { title: 'Millrace', version },
    tags: [...new Set(routes.map(({ group }) => group))].map((name) => ({ name })),
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: { Refusal: { description: 'A refusal, with its cause.', content } },
      schemas,
    },
  };
}

type ContentOf = (name: string, schema: z.ZodType, io: 'input' | 'output') => object;

function operationOf(route: RouteDescription, contentOf: ContentOf): object {
  const { group, summary, role, body, reply } = route;
  const operationId = operationIdOf(route);
  // A handler with no schema for its reply may send a file, or nothing.
  const status = route.status ?? (reply ? 200 : '2XX');
  const content = reply && contentOf(`${operationId}Reply`, reply, 'output');
  return {
    operationId,
    tags: [group],
    summary,
    description: whoMayCall(route),
    security: role === 'public' ? [] : undefined,
    parameters: parametersOf(route),
    requestBody: body && {
      required: !body.safeParse({}).success,
      content: contentOf(`${operationId}Body`, body, 'input'),
    },
    responses: {
      [status]: { description: 'Success.', content },
      default: { $ref: '#/components/responses/Refusal' },
    },
  };
}

export function whoMayCall({ role, path }: RouteDescription): string {
  if (role === 'public') return 'It needs no sign-in.';
  return `It needs the role ${role}${/:flow\b/.test(path) ? ' on the flow' : ''}.`;
}

/** `GET /api/runs/:run` is `getRunsByRun`. */
function operationIdOf({ method, path }: RouteDescription): string {
  const words =
    path
      .replace(/^\/api/, '')
      .replace(PARAMETER, 'by-$1')
      .match(/[a-z\d]+/gi) ?? [];
  return method + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
}

function parametersOf({ path, query }: RouteDescription): object[] {
  const inPath = [...path.matchAll(PARAMETER)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  if (!query) return inPath;
  const { properties = {}, required = [] } = jsonSchemaOf(query, 'input');
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    description: typeof schema === 'object' ? schema.description : undefined,
    schema,
  }));
  return [...inPath, ...inQuery];
}

function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  const { $schema: _, ...described } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override({ jsonSchema }) {
      // A reply may gain fields, and a generated client must not refuse it then.
      if (io === 'output' && jsonSchema.additionalProperties === false) {
        delete jsonSchema.additionalProperties;
      }
    },
  });
  return described;
}
