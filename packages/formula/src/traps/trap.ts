import type { RoutedToken, SampleRecord } from '../text/routes.ts';
import type { Span } from '../text/tokens.ts';

/** A place where a formula is unlikely to do what was meant, as the samples show. */
export interface Trap extends Span {
  kind: 'missingSide' | 'textAndNumber' | 'joinedNull' | 'unquotedName' | 'unknownField';
  message: string;
  /** What to write in its place, where that is safe. */
  fix?: string;
}

/** One formula, and what it is tried on. */
export interface Trial {
  source: string;
  tokens: readonly RoutedToken[];
  samples: readonly SampleRecord[];
}
