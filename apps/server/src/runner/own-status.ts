import { hostname } from 'node:os';
import type { WorkerStatus } from '../cluster/fleet.ts';
import type { Settings } from '../settings.ts';
import { MOST_TASKS } from './pool.ts';
import type { RunnerFigures } from './runner.ts';

type Load = RunnerFigures & Pick<WorkerStatus, 'isDraining' | 'parts'>;

/** This process, as the list of workers shows it. */
export function ownStatus(
  settings: Pick<Settings, 'version' | 'workers'>,
  role: WorkerStatus['role'],
  { workers, workersLost, ...load }: Load,
): WorkerStatus {
  const host = hostname();
  const startedAt = new Date(performance.timeOrigin);
  return {
    // Containers may share both a host name and a process id.
    id: `${host}-${process.pid}-${startedAt.getTime().toString(36)}`,
    role,
    host,
    version: settings.version,
    startedAt: startedAt.toISOString(),
    seenAt: new Date().toISOString(),
    processes: workers,
    processesLost: workersLost,
    capacity: settings.workers * MOST_TASKS,
    ...load,
  };
}
