import { useQuery } from '@tanstack/react-query';
import type { ComponentType } from 'react';
import { Loading } from '../ui/display.tsx';

export type PageLoader = () => Promise<{ default: ComponentType }>;

/** `lazy` would do, but React keeps a fallback up for 300 ms however soon the code comes. */
export function LoadedPage({ name, load }: { name: string; load: PageLoader }) {
  const { data: Page } = useQuery({
    queryKey: ['page', name],
    queryFn: async () => (await load()).default,
    staleTime: Infinity,
    gcTime: Infinity,
    throwOnError: true,
  });
  return Page ? <Page /> : <Loading />;
}
