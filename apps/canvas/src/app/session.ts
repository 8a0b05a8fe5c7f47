import type { ReplyOf } from '../api/client.ts';
import { useApi } from '../api/queries.ts';

export type Role = NonNullable<ReplyOf<'GET /api/session'>['role']>;

/** Each may do all that those before it may. */
export const ROLES: readonly Role[] = ['viewer', 'operator', 'editor', 'admin'];

export function useSession() {
  return useApi('GET /api/session', {}, { staleTime: 60_000 });
}

export function isAtLeast(role: Role | undefined, least: Role): boolean {
  return role !== undefined && ROLES.indexOf(role) >= ROLES.indexOf(least);
}

/** On the server as a whole. On one flow, see the editor's `role`. */
export function useHasRole(least: Role): boolean {
  return isAtLeast(useSession().data?.role, least);
}
