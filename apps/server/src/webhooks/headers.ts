import type { IncomingHttpHeaders } from 'node:http';

/** Empty if it is absent. Node joins repeated headers, and makes a list only of Set-Cookie. */
export function headerOf(headers: IncomingHttpHeaders, name: string): string {
  const value = headers[name];
  return typeof value === 'string' ? value : '';
}
