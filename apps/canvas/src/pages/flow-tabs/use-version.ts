import { useApi } from '../../api/queries.ts';

/** A version never changes, so it is fetched once. With no number, nothing is. */
export function useVersion(flow: string, version: number | undefined) {
  return useApi(
    'GET /api/flows/:flow/versions/:version',
    { params: { flow, version: version ?? 0 } },
    // Structural sharing would rebuild the document, and lose the order of its keys.
    { enabled: version !== undefined, staleTime: Infinity, structuralSharing: false },
  );
}
