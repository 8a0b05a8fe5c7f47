import { stringifyJson } from '@millrace/values';
import type { Sample } from '../../editor/samples/sample-context.ts';
import type { Answer, Question, Reply, Request } from './protocol.ts';

const MOST_SECONDS = 3;
/** How long a formula that has since been edited may keep the next ones waiting. */
const UNWANTED_MILLISECONDS = 400;

interface Job {
  question: Question;
  samples: readonly Sample[];
  onAnswer?(answer: Answer): void;
}

/** Asks a worker one question at a time, so that it is known which formula ran away. */
class Evaluator {
  readonly #waiting = new Set<Job>();
  #running: Job | undefined;
  #deadline: ReturnType<typeof setTimeout> | undefined;
  #worker: { thread: Worker; isReady: boolean; samples?: readonly Sample[] } | undefined;

  /** Gives the function that withdraws the question. */
  ask(question: Question, samples: readonly Sample[], onAnswer: (answer: Answer) => void) {
    const job: Job = { question, samples, onAnswer };
    this.#waiting.add(job);
    this.#next();
    return () => {
      job.onAnswer = undefined;
      this.#waiting.delete(job);
      if (job === this.#running) this.#giveUpIn(UNWANTED_MILLISECONDS);
    };
  }

  #next(): void {
    const [job] = this.#waiting;
    if (!job || this.#running) return;
    this.#worker ??= { thread: this.#start(), isReady: false };
    if (!this.#worker.isReady) return;

    const request: Request = { ...job.question };
    if (this.#worker.samples !== job.samples) {
      request.samples = stringifyJson(
        job.samples.map(({ record, variables }) => ({ record, variables })),
      );
      this.#worker.samples = job.samples;
    }
    this.#waiting.delete(job);
    this.#running = job;
    this.#worker.thread.postMessage(request);
    this.#giveUpIn(MOST_SECONDS * 1000);
  }

  #start(): Worker {
    const thread = new Worker(new URL('./evaluate.worker.ts', import.meta.url), { type: 'module' });
    thread.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data !== 'ready') return this.#finish(data);
      if (this.#worker) this.#worker.isReady = true;
      this.#next();
    };
    // It could not be loaded. The next question tries again.
    thread.onerror = () => {
      this.#stop();
      for (const job of this.#waiting) job.onAnswer?.({ traps: [] });
      this.#waiting.clear();
      this.#finish({ traps: [] });
    };
    return thread;
  }

  #giveUpIn(milliseconds: number): void {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => {
      this.#stop();
      const message = `Stopped after ${MOST_SECONDS} seconds on the samples. It may never end.`;
      this.#finish({ error: { message }, traps: [] });
    }, milliseconds);
  }

  #stop(): void {
    if (!this.#worker) return;
    // An answer that is already on its way would be taken for that of the next question.
    this.#worker.thread.onmessage = null;
    this.#worker.thread.terminate();
    this.#worker = undefined;
  }

  #finish(answer: Answer): void {
    const job = this.#running;
    clearTimeout(this.#deadline);
    this.#running = undefined;
    job?.onAnswer?.(answer);
    this.#next();
  }
}

export const evaluator = new Evaluator();
