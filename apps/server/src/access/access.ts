import type { IncomingMessage } from 'node:http';
import { ApiError } from '../api/api-error.ts';
import type { Core, Part } from '../services.ts';
import type { Caller } from './caller.ts';

export interface Resource {
  kind: 'flow' | 'connection';
  name: string;
}

export type AuditDetails = Record<string, string | number | boolean>;

export interface AuditEntry {
  actor: string;
  action: string;
  path: string;
  details: AuditDetails;
  address: string;
}

export interface Access extends Part {
  /** Checks Host and Origin too, and throws an `ApiError`. It also serves a ws upgrade. */
  identify(request: IncomingMessage): Promise<Caller>;
  /** Whoever makes a connection may manage it. */
  noteCreated(resource: Resource, creator: Caller): Promise<void>;
  /** Drops the grants on something that was deleted. */
  forget(resource: Resource): Promise<void>;
  audit(entry: AuditEntry): Promise<void>;
  /** Until there is an owner: the one-time link that creates one. */
  setupLink(): string | undefined;
}

export async function openAccess({ settings }: Core): Promise<Access> {
  return {
    routes: [],
    async identify(request) {
      const token = settings.environment.MILLRACE_TOKEN;
      const isAdmin = !!token && request.headers.authorization === `Bearer ${token}`;
      if (request.headers.authorization && !isAdmin) throw new ApiError(401, 'Wrong token.');
      const may = () => isAdmin;
      return {
        name: 'token',
        role: isAdmin ? 'admin' : undefined,
        mayOnFlow: may,
        mayOnConnection: may,
      };
    },
    noteCreated: async () => {},
    audit: async () => {},
    forget: async () => {},
    setupLink: () => undefined,
  };
}
