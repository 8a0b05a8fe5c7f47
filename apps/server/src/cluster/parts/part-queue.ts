/** Apart from the queue of runs, so that runs which wait for their parts cannot crowd them out. */
export const PART_QUEUE = 'parts';

/** A part is given up once this many workers have been lost while they read it. */
export const MOST_TRIES = 10;
