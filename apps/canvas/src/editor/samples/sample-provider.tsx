import type { ReactNode } from 'react';

/** Previews the inspected block as it is edited, and provides `SampleContext`. */
export function SampleProvider({ children }: { children: ReactNode }) {
  return children;
}
