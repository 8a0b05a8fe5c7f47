import type { Value } from '@millrace/values';
import type { Catalog } from '../catalog.ts';
import type { Fenced } from '../fence.ts';
import type { Attempts } from './attempts.ts';
import type { Carrier } from './carrier.ts';
import type { Pointers } from './pointers.ts';
import type { Rejects } from './rejects.ts';
import type { Runs, RunTry } from './runs.ts';

/** All that outlives a run, as the engine sees it. */
export interface Store extends Fenced {
  readonly runs: Runs;
  readonly attempts: Attempts;
  readonly pointers: Pointers;
  readonly rejects: Rejects;
  readonly catalog: Catalog;
  /** Present for a try of a run, where machines share the store. */
  readonly carrier?: Carrier;
  /** What a block committed under this key in `Prepared.state`. */
  stateOf(key: string): Promise<Value | undefined>;
  /** Where an attempt keeps files on this machine. It may not exist yet. */
  folderOf(attemptId: string): string;
  /** The store for one try of a run: once the run is taken from it, each write is refused. */
  fencedFor(run: RunTry, onTakenOver?: (error: Error) => void): Store;
}
