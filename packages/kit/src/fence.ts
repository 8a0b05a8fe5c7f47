import { FatalError } from '@millrace/values';

/** The run was taken from this process, which must change nothing more for it. */
export class RunTakenOver extends FatalError {
  override name = 'RunTakenOver';

  constructor() {
    super('This process was silent for too long, so the run was taken from it.');
  }
}

export interface Fenced {
  /**
   * Where machines share a store: throws `RunTakenOver` if the run is no longer this process's.
   * Whatever was seen or locked before a check that passes was there before any successor began.
   */
  readonly checkFence?: (() => Promise<void>) | undefined;
}
