import { useMemo } from 'react';
import { useApi } from '../../api/queries.ts';
import { entriesIn } from './entries.ts';
import type { Place } from './place.ts';

/** The most that the server lists at once. */
export const MOST_FILES = 10_000;

export function useFolder(place: Place) {
  const query = { ...place, limit: MOST_FILES };
  const deep = useApi('GET /api/files', { query });
  // Its folders may have used up the listing before its own files came.
  const flat = useApi(
    'GET /api/files',
    { query: { ...query, recursive: 'false' } },
    { enabled: deep.data?.hasMore === true },
  );
  const entries = useMemo(() => {
    const own = (deep.data?.hasMore && flat.data?.files) || [];
    return entriesIn(place.folder, [...(deep.data?.files ?? []), ...own]);
  }, [place.folder, deep.data, flat.data]);
  return { query: deep, entries };
}
