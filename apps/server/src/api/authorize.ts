import { type Caller, isAtLeast } from '../access/caller.ts';
import { ApiError } from './api-error.ts';
import type { RouteDescription } from './route.ts';

/** Throws unless the caller has the route's role, and has it on the flow that the path names. */
export function authorize(
  caller: Caller,
  role: RouteDescription['role'],
  flow: string | undefined,
): void {
  if (role === 'public') return;
  if (caller.role === undefined) {
    throw new ApiError(401, 'Sign in, or send an API token as "authorization: Bearer TOKEN".');
  }
  if (!isAtLeast(caller.role, role)) {
    throw new ApiError(403, `This needs the role ${role}, and yours is ${caller.role}.`);
  }
  if (flow === undefined || caller.mayOnFlow(flow, role)) return;
  if (!caller.mayOnFlow(flow, 'viewer')) throw new ApiError(404, `There is no flow "${flow}".`);
  throw new ApiError(403, `This needs the role ${role} on the flow "${flow}".`);
}
