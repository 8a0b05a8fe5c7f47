// Unlike the router's own `useSearch`, this one does not decode the query a first time.
import { navigate, useSearch } from 'wouter/use-browser-location';

/** The parameter that holds the place in a list. A change of filter drops it. */
export const PAGE_PARAMETER = 'page';

/** Changes the query string in place. An empty value removes its parameter. */
export function setParameters(changes: Partial<Record<string, string>>): void {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  navigate(query.size > 0 ? `${location.pathname}?${query}` : location.pathname, { replace: true });
}

export function useParameters(): URLSearchParams {
  return new URLSearchParams(useSearch());
}

/** A list's filters, kept in the query string so that the view can be linked to. */
export function useFilters<Name extends string>(...names: Name[]) {
  const parameters = useParameters();
  return {
    get: (name: Name) => parameters.get(name) || undefined,
    set: (name: Name, value: string) => setParameters({ [name]: value, [PAGE_PARAMETER]: '' }),
    clear: () =>
      setParameters(Object.fromEntries([...names, PAGE_PARAMETER].map((name) => [name, '']))),
    isAnySet: names.some((name) => parameters.get(name)),
  };
}
