export type CarriedFor = 'intent' | 'checkpoint';

/**
 * Takes an attempt's files from machine to machine, through a shared store. Each try of a run has
 * folders of its own there, so a late comer never touches its successor's.
 */
export interface Carrier {
  /** Records that the attempt has files, in this try's folder. */
  noteFolder(attemptId: string): Promise<void>;
  /** Puts files or folders in the store, in place of earlier ones. Names are from its folder. */
  carry(attemptId: string, purpose: CarriedFor, names: readonly string[]): Promise<void>;
  /** Puts a claimed attempt's files in this try's folder. False if they cannot be had. */
  bring(attemptId: string, purpose: CarriedFor): Promise<boolean>;
  /** Ends the try, and removes the folders on this machine that no attempt needs any more. */
  release(): Promise<void>;
}
