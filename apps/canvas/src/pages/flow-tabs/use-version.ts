import { useQuery } from '@tanstack/react-query';
import { call } from '../../api/client.ts';
import { documentOf } from '../../editor/frame/flow-text.ts';

/** A version's document, fetched once as it never changes. With no number, nothing is fetched. */
export function useVersion(flow: string, version: number | undefined) {
  return useQuery({
    queryKey: ['version', flow, version],
    enabled: version !== undefined,
    staleTime: Infinity,
    async queryFn({ signal }) {
      const params = { flow, version: version ?? 0 };
      const { text } = await call('GET /api/flows/:flow/versions/:version', { params }, { signal });
      // Not the reply's `document`, in which keys such as "2024" have moved to the front.
      return documentOf(text);
    },
  });
}
