/** A process that takes runs from the queue: a `millrace worker`, or a server that does so too. */
export interface WorkerStatus {
  id: string;
  role: 'worker' | 'server';
  host: string;
  /** Millrace's version. */
  version: string;
  startedAt: string;
  /** When it last said so. */
  seenAt: string;
  /** It takes no more work, and stops once what it has is done. */
  isDraining: boolean;
  /** Its child processes now, and those that it has lost since it started. */
  processes: number;
  processesLost: number;
  /** The runs that it has, and the most that it takes. */
  running: number;
  capacity: number;
  /** The parts of split sources that it is reading. */
  parts: number;
}
