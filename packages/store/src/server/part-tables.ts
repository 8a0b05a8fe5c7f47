/** The parts of split sources, on their way between workers. Only a shared store has any rows. */
export interface PartTables {
  parts: {
    id: string;
    run_id: string;
    /** The run's holder when it asked. The part is wanted only while that still has the run. */
    holder: string;
    /** Sealed. */
    request: string;
    /** Counts the workers that have taken it. Only the latest may write. */
    try: number;
    /** Those tries that were stopped, or were cut off from the store. */
    excused: number;
    /** How many that try wrote, once it has written them all. */
    chunks: number | null;
    /** Why no worker could read it. A failure of the source is in the chunks. */
    failure: string | null;
  };
  /** `data` is compressed and sealed. */
  part_chunks: { part_id: string; try: number; number: number; data: string };
}
