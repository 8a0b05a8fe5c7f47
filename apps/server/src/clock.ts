/** The time, for all that happens by it. Tests give a fake one. */
export interface Clock {
  /** Unix milliseconds. */
  now(): number;
  /** Calls `work` at this time or soon after. Gives a function that calls it off. */
  at(time: number, work: () => void): () => void;
}

/** A timer does not follow changes of the clock, nor count the time that a machine sleeps. */
const LONGEST_WAIT = 30_000;

export const systemClock: Clock = {
  now: Date.now,
  at(time, work) {
    const wait = () => setTimeout(wake, Math.min(Math.max(0, time - Date.now()), LONGEST_WAIT));
    const wake = () => {
      if (Date.now() >= time) work();
      else timer = wait();
    };
    let timer = wait();
    return () => clearTimeout(timer);
  },
};
