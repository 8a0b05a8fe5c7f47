import type { UserRow } from '@millrace/store/server/access-tables';
import { type Caller, isAtLeast, ROLES, type Role } from './caller.ts';
import type { Grant, Grants, Resource } from './grants.ts';

export const STRANGER_NAME = 'stranger';

/** What history calls whoever has `MILLRACE_TOKEN`. */
export const ADMIN_TOKEN_NAME = 'token';

export interface Credentials {
  name: string;
  role: Role | undefined;
  /** Absent for a stranger and for `MILLRACE_TOKEN`. */
  user?: UserRow;
  bySession?: boolean;
}

/** A caller, with the rules for what it may do. */
export class Identity implements Caller {
  readonly name: string;
  readonly role: Role | undefined;
  readonly user: UserRow | undefined;
  readonly bySession: boolean;

  constructor(
    { name, role, user, bySession = false }: Credentials,
    private readonly grants: Grants,
  ) {
    this.name = name;
    this.role = role;
    this.user = user;
    this.bySession = bySession;
  }

  mayOnFlow(flow: string, role: Role): boolean {
    if (this.role === 'admin') return true;
    if (!isAtLeast(this.role, role)) return false;
    const grants = this.grants.on({ kind: 'flow', name: flow });
    if (grants.length === 0) return true;
    return grants.some((grant) => this.#holds(grant) && isAtLeast(asRole(grant.level), role));
  }

  mayOnConnection(name: string, level: 'use' | 'manage'): boolean {
    const connection: Resource = { kind: 'connection', name };
    return this.mayUnder(this.grants.on(connection), connection, level);
  }

  /** What `mayOnConnection` would say if the connection had these grants. */
  mayUnder(grants: readonly Grant[], connection: Resource, level: 'use' | 'manage'): boolean {
    if (this.role === 'admin') return true;
    if (!isAtLeast(this.role, 'editor')) return false;
    if (grants.length === 0) return level === 'use' || this.#is(this.grants.creatorOf(connection));
    return grants.some((grant) => this.#holds(grant) && [level, 'manage'].includes(grant.level));
  }

  #holds({ holder_kind, holder }: Grant): boolean {
    if (holder_kind === 'user') return this.#is(holder);
    const role = asRole(holder);
    return role !== undefined && isAtLeast(this.role, role);
  }

  #is(userId: string | undefined): boolean {
    return userId !== undefined && userId === this.user?.id;
  }
}

/** Routes get what `identify` gave, as a plain `Caller`. */
export function identityOf(caller: Caller): Identity {
  if (caller instanceof Identity) return caller;
  throw new TypeError('The caller does not come from identify().');
}

export function asRole(text: string): Role | undefined {
  return ROLES.find((role) => role === text);
}
