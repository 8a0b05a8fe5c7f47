/** Enough of a run's id for a person to name it by. A server's ids all begin with the time. */
export function shortIdOf(runId: string): string {
  return runId.slice(-8);
}
