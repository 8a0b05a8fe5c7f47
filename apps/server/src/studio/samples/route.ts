import { ApiError } from '../../api/api-error.ts';
import { defineRoute, type Route } from '../../api/route.ts';
import { requestSchema, samplesSchema } from './schemas.ts';

export function samplesRoute(): Route {
  return defineRoute({
    method: 'post',
    path: '/api/flows/:flow/samples',
    group: 'Studio',
    summary: 'Run what leads to one block on a few records, and give what goes in and out of it',
    role: 'editor',
    audit: 'flow.preview',
    isFrequent: true,
    body: requestSchema,
    reply: samplesSchema,
    handle() {
      throw new ApiError(501, 'This server cannot give samples yet.');
    },
  });
}
