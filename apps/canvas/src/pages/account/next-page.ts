/** The page that was asked for before signing in, if it is on this server. */
export function nextPage({ origin, search }: { origin: string; search: string }): string {
  const next = new URLSearchParams(search).get('next') ?? '/';
  // The whole address is given, as a path alone may start with `//` and so name another host.
  const address = URL.canParse(next, origin) ? new URL(next, origin).href : '';
  return address.startsWith(`${origin}/`) ? address : `${origin}/`;
}
