import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { ApiError } from '../api/api-error.ts';
import type { Settings } from '../settings.ts';

type Site = Pick<Settings, 'host' | 'publicUrl'>;

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);

export function isHttps({ publicUrl }: Site): boolean {
  return urlOf(publicUrl)?.protocol === 'https:';
}

/**
 * Refuses a name that is not ours, which a hostile page may have pointed at this machine (DNS
 * rebinding). An IP address cannot be pointed elsewhere, so each is allowed.
 */
export function checkHost({ headers }: IncomingMessage, site: Site): void {
  const name = urlOf(`http://${headers.host ?? ''}`)?.hostname ?? '';
  const isAddress = isIP(name.replace(/^\[|\]$/g, '')) !== 0;
  const ownNames = ['localhost', site.host.toLowerCase(), urlOf(site.publicUrl)?.hostname];
  if (isAddress || ownNames.includes(name)) return;
  throw new ApiError(
    403,
    `This server does not answer to the host "${name}". Use its IP address, or give it that name as its public URL.`,
  );
}

/** Refuses a change or a WebSocket that another site's page asks for. */
export function checkOrigin(request: IncomingMessage, site: Site, bySession: boolean): void {
  const { origin, host, upgrade } = request.headers;
  if (SAFE_METHODS.has(request.method ?? '') && upgrade === undefined) return;
  if (origin === undefined) {
    if (!bySession) return;
    throw new ApiError(
      403,
      'With a session cookie, this needs an Origin header. Or use an API token.',
    );
  }
  if (!isOwnOrigin(urlOf(origin), host, urlOf(site.publicUrl))) {
    throw new ApiError(403, `A page at the origin ${origin} may not call this server.`);
  }
}

function isOwnOrigin(
  origin: URL | undefined,
  host: string | undefined,
  publicUrl: URL | undefined,
) {
  if (!origin) return false;
  // A page on the plain HTTP twin of an https address is another site.
  if (origin.host === publicUrl?.host) return origin.protocol === publicUrl.protocol;
  return origin.host === host?.toLowerCase();
}

function urlOf(text: string | undefined): URL | undefined {
  return text !== undefined && URL.canParse(text) ? new URL(text) : undefined;
}
