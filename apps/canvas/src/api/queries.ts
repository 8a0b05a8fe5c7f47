import { messageOf } from '@millrace/values';
import {
  QueryCache,
  QueryClient,
  type UseQueryOptions,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { toast } from 'sonner';
import { ApiError, call, type ReplyOf, type RequestOf, type Route } from './client.ts';

const SESSION = 'GET /api/session';

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    queries: {
      retry: (times, error) => times < 2 && error instanceof ApiError && error.status === 0,
    },
  },
  queryCache: new QueryCache({
    onError(error, { queryKey: [route] }) {
      // The session may have ended, and then the app goes to sign-in.
      if (error instanceof ApiError && error.status === 401 && route !== SESSION)
        void refresh(SESSION);
    },
  }),
});

/** Fetches again whatever is on screen from these routes. */
export async function refresh(...routes: Route[]): Promise<void> {
  await Promise.all(routes.map((route) => queryClient.invalidateQueries({ queryKey: [route] })));
}

export function useApi<Name extends Route>(
  route: Name,
  request: RequestOf<Name>,
  options?: Omit<UseQueryOptions<ReplyOf<Name>>, 'queryKey' | 'queryFn'>,
) {
  return useQuery({
    queryKey: [route, request],
    queryFn: ({ signal }) => call(route, request, { signal }),
    ...options,
  });
}

interface ActionOptions<Result> {
  refreshes?: Route[];
  /** Shown when it has worked. */
  done?: string;
  onDone?(result: Result): void;
  /** The caller shows `error` itself, as in a form. Otherwise it is a toast. */
  showsError?: boolean;
}

/** Something that a person does: `mutate` starts it, and `isPending` holds until the page is fresh. */
export function useAction<Result, Argument = void>(
  work: (argument: Argument) => Promise<Result>,
  { refreshes = [], done, onDone, showsError }: ActionOptions<Result> = {},
) {
  return useMutation({
    mutationFn: work,
    async onSuccess(result) {
      await refresh(...refreshes);
      if (done) toast.success(done);
      onDone?.(result);
    },
    onError: (error) => void (showsError || toast.error(messageOf(error))),
  });
}
