import { readFileSync } from 'node:fs';
import { childrenOf } from '../server/programs.ts';

/** Linux counts a process's time in hundredths of a second. */
const TICK_MILLISECONDS = 10;

/** The fields of /proc/PID/stat that follow the name. A process that has ended has none. */
function statusOf(pid: number): number[] {
  try {
    const text = readFileSync(`/proc/${pid}/stat`, 'utf8');
    return text
      .slice(text.lastIndexOf(')') + 2)
      .split(' ')
      .map(Number);
  } catch {
    return [];
  }
}

export function parentOf(pid: number): number {
  return statusOf(pid)[1] ?? 0;
}

/** Milliseconds of CPU: a process's own, and those of its children, living or ended. */
export function cpuOf(pid: number): { own: number; children: number } {
  const [user = 0, system = 0, endedUser = 0, endedSystem = 0] = statusOf(pid).slice(11, 15);
  const children = childrenOf(pid)
    .flatMap((child) => statusOf(child).slice(11, 13))
    .reduce((sum, ticks) => sum + ticks, endedUser + endedSystem);
  return { own: (user + system) * TICK_MILLISECONDS, children: children * TICK_MILLISECONDS };
}
