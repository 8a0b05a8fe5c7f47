import type { IncomingMessage } from 'node:http';
import type { Part, ServerCore } from '../services.ts';
import { openAccounts } from './accounts.ts';
import type { AuditEntry } from './audit-log.ts';
import type { Caller } from './caller.ts';
import type { Resource } from './grants.ts';
import { identify } from './identify.ts';
import { Identity } from './identity.ts';
import { forgetShortLived, startPruning } from './pruning.ts';
import { auditRoute } from './routes/audit.ts';
import { grantRoutes } from './routes/grants.ts';
import { linkRoutes } from './routes/links.ts';
import { sessionRoutes } from './routes/session.ts';
import { openSetup } from './routes/setup.ts';
import { tokenRoutes } from './routes/tokens.ts';
import { userRoutes } from './routes/users.ts';

const SHORTEST_SAFE_TOKEN = 16;

export interface Access extends Part {
  /** Checks Host and Origin too, and throws an `ApiError`. It also serves a ws upgrade. */
  identify(request: IncomingMessage): Promise<Caller>;
  /** Grants may be set before a connection exists, and then say who may make it. */
  mayCreateConnection(name: string, caller: Caller): boolean;
  /** `millrace connections remove` ends a creator's rights, from another process. */
  refreshCreators(): Promise<void>;
  /** Whoever makes a connection may manage it. */
  noteCreated(resource: Resource, creator: Caller): Promise<void>;
  /** Drops the grants on something that was deleted. */
  forget(resource: Resource): Promise<void>;
  /** It never fails: the deed is done, so an entry that cannot be stored goes to the log. */
  audit(entry: AuditEntry): Promise<void>;
  /** Until there is an owner: the one-time link that creates one. */
  setupLink(): string | undefined;
}

export async function openAccess(core: ServerCore): Promise<Access> {
  const { log, settings, store } = core;
  if (!store.shared) await forgetShortLived(store.database);
  const accounts = await openAccounts(core);
  const setup = await openSetup(accounts);
  let stopPruning: (() => Promise<void>) | undefined;

  const adminToken = settings.environment.MILLRACE_TOKEN;
  if (adminToken && adminToken.length < SHORTEST_SAFE_TOKEN) {
    log.warn(
      `MILLRACE_TOKEN could be guessed. Use ${SHORTEST_SAFE_TOKEN} or more random characters.`,
    );
  }

  if (store.shared && !settings.publicUrl) {
    log.warn("Give every server the load balancer's address as --public-url. Cookies follow it.");
  }

  return {
    routes: [
      setup.route,
      ...sessionRoutes(accounts),
      ...linkRoutes(accounts),
      ...userRoutes(accounts),
      ...tokenRoutes(accounts),
      ...grantRoutes(accounts),
      auditRoute(accounts),
    ],
    identify: (request) => identify(request, accounts),
    mayCreateConnection: (name, caller) =>
      accounts.grants.on({ kind: 'connection', name }).length === 0 ||
      caller.mayOnConnection(name, 'manage'),
    refreshCreators: () => accounts.grants.loadCreators(),
    noteCreated(resource, creator) {
      // The server itself is the creator of what it publishes at its start.
      const user = creator instanceof Identity ? creator.user : undefined;
      return accounts.grants.noteCreated(resource, user?.id);
    },
    forget: (resource) => accounts.grants.forget(resource),
    audit: (entry) =>
      accounts.auditLog
        .add(entry)
        .catch((error) => log.error({ err: error, entry }, 'Could not write to the audit log.')),
    setupLink: setup.link,
    async start() {
      stopPruning = startPruning(accounts);
    },
    async stop() {
      await stopPruning?.();
      await setup.withdraw();
    },
  };
}
