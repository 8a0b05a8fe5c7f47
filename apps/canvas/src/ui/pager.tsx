import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from './button.tsx';
import { PAGE_PARAMETER, setParameters, useParameters } from './use-filters.ts';

export interface Paging {
  /** Undefined on the first page. */
  cursor: string | undefined;
  goOn(next: string): void;
  goBack(): void;
}

/** Cursors only lead onwards, so it remembers the way back. From a link, that is the first page. */
export function usePaging(): Paging {
  const cursor = useParameters().get(PAGE_PARAMETER) || undefined;
  const [earlier] = useState(new Map<string | undefined, string | undefined>());
  return {
    cursor,
    goOn(next) {
      earlier.set(next, cursor);
      setParameters({ [PAGE_PARAMETER]: next });
    },
    goBack: () => setParameters({ [PAGE_PARAMETER]: earlier.get(cursor) }),
  };
}

/** For a list that is paged by position: how many items come before this page. */
export function offsetOf({ cursor }: Paging): number {
  return /^\d{1,9}$/.test(cursor ?? '') ? Number(cursor) : 0;
}

/** One page of a list that is all at hand. */
export function pageOf<Item>(all: readonly Item[], paging: Paging, size: number) {
  const offset = offsetOf(paging) < all.length ? offsetOf(paging) : 0;
  const end = offset + size;
  return { items: all.slice(offset, end), next: end < all.length ? String(end) : undefined };
}

/** `children` say how long the list is. */
export function Pager({
  paging: { cursor, goOn, goBack },
  next,
  children,
}: {
  paging: Paging;
  next: string | null | undefined;
  children?: ReactNode;
}) {
  return (
    <div className="row">
      <span className="grow muted">{children}</span>
      {(cursor || next) && (
        <>
          <Button small icon={ChevronLeft} disabled={!cursor} onClick={goBack}>
            Previous
          </Button>
          <Button small disabled={!next} onClick={() => next && goOn(next)}>
            Next
            <ChevronRight />
          </Button>
        </>
      )}
    </div>
  );
}
