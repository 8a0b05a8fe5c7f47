import { codeOf } from '@millrace/kit';
import type { SharedDatabase } from '@millrace/store';
import { createPostgresBackend, Queue } from 'bullmq';
import { bullConnection } from '../bull-connection.ts';
import { MOST_TRIES, PART_QUEUE } from './part-queue.ts';

const TOO_MANY_CONNECTIONS = '53300';

/** One for all the runs of a process. */
const queues = new WeakMap<SharedDatabase, ReturnType<typeof openQueue>>();

function openQueue(shared: SharedDatabase) {
  // With no minimum, its connection closes once it is idle.
  const connection = { ...bullConnection(shared), migrate: false, min: 0 };
  const defaultJobOptions = { attempts: MOST_TRIES, removeOnComplete: true, removeOnFail: true };
  const queue = new Queue(PART_QUEUE, { connection, defaultJobOptions }, createPostgresBackend);
  // A call that meets the same trouble fails, and with it the stage.
  return queue.on('error', () => undefined);
}

/** Gives each part a job, unless it still has one. False if the database is full for now. */
export async function offerParts(shared: SharedDatabase, ids: readonly string[]): Promise<boolean> {
  const queue = queues.get(shared) ?? openQueue(shared);
  queues.set(shared, queue);
  try {
    await queue.addBulk(ids.map((jobId) => ({ name: 'part', data: {}, opts: { jobId } })));
    return true;
  } catch (error) {
    // A queue whose first connection failed never tries another.
    if (queues.get(shared) === queue) queues.delete(shared);
    queue.close().catch(() => undefined);
    if (codeOf(error) === TOO_MANY_CONNECTIONS) return false;
    throw error;
  }
}
