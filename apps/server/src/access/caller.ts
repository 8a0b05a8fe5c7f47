/** Each may do all that those before it may. */
export const ROLES = ['viewer', 'operator', 'editor', 'admin'] as const;

export type Role = (typeof ROLES)[number];

/** Whoever is behind a request. */
export interface Caller {
  /** For history and the audit log. */
  readonly name: string;
  /** Absent for a stranger. */
  readonly role: Role | undefined;
  /** Whether it has at least this role on a flow, which need not exist. */
  mayOnFlow(flow: string, role: Role): boolean;
  /** To `use` is to name it in a flow. Only who may `manage` it decides where its secret goes. */
  mayOnConnection(name: string, level: 'use' | 'manage'): boolean;
}

export function isAtLeast(role: Role | undefined, least: Role): boolean {
  return role !== undefined && ROLES.indexOf(role) >= ROLES.indexOf(least);
}
