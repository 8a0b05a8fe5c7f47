import { describeProblem, FlowError, schemaProblems } from '@millrace/flow';
import { WrongCall } from '@millrace/host';
import { messageOf, parseJson, stringifyJson, toValue, type z } from '@millrace/kit';
import express, { type Express } from 'express';
import { isAtLeast } from '../access/caller.ts';
import type { Services } from '../services.ts';
import { ApiError } from './api-error.ts';
import type { Route } from './route.ts';

export function createApp({ access, log }: Services, routes: readonly Route[]): Express {
  const app = express();
  for (const route of routes) {
    app[route.method](
      route.path,
      express.text({ type: 'application/json', limit: '10mb' }),
      async (request, response) => {
        const answer = (status: number, body: unknown) =>
          response
            .status(status)
            .type('json')
            .send(stringifyJson(toValue(body)));
        try {
          const caller = await access.identify(request);
          if (route.role !== 'public' && !isAtLeast(caller.role, route.role))
            throw new ApiError(401, 'Sign in.');
          const query = route.query && parsed(route.query, { ...request.query });
          const body = route.body && parsed(route.body, parseJson(request.body || '{}'));
          const reply = await route.handle({
            caller,
            params: request.params,
            query,
            body,
            request,
            response,
            audit() {},
          });
          if (route.reply) answer(route.status ?? 200, reply);
          else if (!response.headersSent) response.status(204).end();
        } catch (error) {
          if (error instanceof ApiError)
            answer(error.status, { error: error.message, ...error.details });
          else if (error instanceof FlowError)
            answer(422, { error: error.message, problems: error.problems });
          else if (error instanceof WrongCall) answer(400, { error: error.message });
          else {
            log.error({ err: error }, messageOf(error));
            answer(500, { error: 'The server failed.' });
          }
        }
      },
    );
  }
  return app;
}

function parsed(schema: z.ZodType, value: unknown): unknown {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  throw new ApiError(
    400,
    schemaProblems(schema, result.error.issues).map(describeProblem).join(' '),
  );
}
