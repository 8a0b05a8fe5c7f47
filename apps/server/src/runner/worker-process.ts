import { type ChildProcess, fork } from 'node:child_process';
import { realpathSync } from 'node:fs';
import {
  BEAT_MILLISECONDS,
  CUT_OFF,
  type Order,
  type Report,
  TOO_BUSY,
} from '../worker/messages.ts';
import type { RunCore } from './run-core.ts';

/** An idle worker gives its memory back after this long. */
const IDLE_SECONDS = 60;
const START_SECONDS = 60;
/** What a process may hold outside its heap, such as buffers. */
const EXTRA_MEGABYTES = 512;

export interface Loss {
  /** Ends a sentence that begins "Its worker". */
  cause: string;
  /** It was killed from outside, or its store failed, which need not be the fault of what it ran. */
  mayBeChance: boolean;
}

export interface WorkerOwner {
  /** How long it is kept with no work, if not the usual time. */
  readonly idleSeconds?: number | undefined;
  onReport(report: Report): void;
  /** Called once the process is gone. There is no `loss` if it was told to stop, or was cut off. */
  onExit(loss: Loss | undefined): void;
  /** How long its present work may keep it from answering. Absent when it has none. */
  patienceSeconds(): number | undefined;
}

/** A child process that runs flows, and the watch on it. */
export class WorkerProcess {
  readonly exited: Promise<void>;
  /** False once it is on its way out. */
  isUsable = true;
  readonly #child: ChildProcess;
  #isReady = false;
  #wasStopped = false;
  #cause: string | undefined;
  #lastWords = '';
  /** Counted in the watch's own turns, so that a pause of the whole machine is nobody's fault. */
  #silentSeconds = 0;
  #idleSeconds = 0;

  constructor(
    private readonly core: RunCore,
    private readonly owner: WorkerOwner,
  ) {
    const { settings, store, events } = core;
    const [script, ...args] = settings.workerCommand;
    const { MILLRACE_TOKEN: _token, MILLRACE_SMTP_URL: _mail, ...env } = settings.environment;
    this.#child = fork(script, args, {
      env,
      execArgv: [`--max-old-space-size=${settings.workerMegabytes}`],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.#child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.#lastWords = (this.#lastWords + text).slice(-8000);
    });
    this.#child.on('message', (report: Report) => this.#hear(report));
    // An order that cannot be sent, or a start that fails, is followed by `close`.
    this.#child.on('error', () => this.#child.kill('SIGKILL'));

    const watch = setInterval(() => this.#watch(), BEAT_MILLISECONDS);
    const forgetFlows = () => this.send({ type: 'forgetFlows' });
    events.prependListener('flow', forgetFlows);
    this.exited = new Promise((resolve) => {
      this.#child.once('exit', () => {
        this.isUsable = false;
      });
      this.#child.once('close', (code, signal) => {
        this.isUsable = false;
        clearInterval(watch);
        events.off('flow', forgetFlows);
        owner.onExit(this.#wasStopped ? undefined : this.#loss(code, signal));
        resolve();
      });
    });
    const confinement = { folder: realpathSync(settings.files), except: [store.home] };
    this.send({ type: 'setup', setup: { home: store.home, confinement } });
  }

  send(order: Order): void {
    this.#idleSeconds = 0;
    if (this.#child.connected) this.#child.send(order);
  }

  /** What it was running counts as killed, and so resumes. */
  stop(): Promise<void> {
    const isIdle = this.#isReady && this.owner.patienceSeconds() === undefined;
    this.#wasStopped ||= this.isUsable;
    if (isIdle && this.isUsable) this.send({ type: 'stop' });
    else this.#child.kill('SIGKILL');
    this.isUsable = false;
    return this.exited;
  }

  #hear(report: Report): void {
    this.#isReady = true;
    this.#silentSeconds = 0;
    const most = this.core.settings.workerMegabytes + EXTRA_MEGABYTES;
    if (report.type !== 'beat') this.owner.onReport(report);
    else if (report.bytes > most * 2 ** 20) this.#kill(this.#outOfMemory);
  }

  #watch(): void {
    const patience = this.owner.patienceSeconds();
    this.#silentSeconds += BEAT_MILLISECONDS / 1000;
    this.#idleSeconds = patience === undefined ? this.#idleSeconds + BEAT_MILLISECONDS / 1000 : 0;
    const limit = (this.#isReady && patience) || START_SECONDS;
    if (this.#silentSeconds > limit) {
      this.#kill(
        `was stuck for ${limit} seconds, as in a single call of a function on a huge value. "limits.formulaSeconds" gives it longer.`,
      );
    } else if (this.#idleSeconds > (this.owner.idleSeconds ?? IDLE_SECONDS) && this.isUsable)
      void this.stop();
  }

  #kill(cause: string): void {
    this.#cause ??= cause;
    this.isUsable = false;
    this.#child.kill('SIGKILL');
  }

  get #outOfMemory(): string {
    return `ran out of memory at ${this.core.settings.workerMegabytes} MB. --worker-memory raises the limit.`;
  }

  #loss(code: number | null, signal: NodeJS.Signals | null): Loss | undefined {
    const details = { worker: this.#child.pid, output: this.#lastWords };
    if (code === CUT_OFF) {
      this.core.log.warn(details, 'A worker lost touch with the store. Its runs will resume.');
      return undefined;
    }
    const isOutOfMemory = /out of memory|invalid (array length|size)/i.test(this.#lastWords);
    const cause = this.#cause ?? (isOutOfMemory ? this.#outOfMemory : undefined);
    // One that never started may have been waiting for a shared store.
    const loss = cause
      ? { cause, mayBeChance: !this.#isReady && this.core.store.shared !== undefined }
      : { cause: endingOf(code, signal), mayBeChance: true };
    this.core.log.warn(details, `A worker ${loss.cause}`);
    return loss;
  }
}

function endingOf(code: number | null, signal: NodeJS.Signals | null): string {
  return code === TOO_BUSY
    ? 'was too busy to renew its lease. MILLRACE_LEASE_SECONDS gives it longer.'
    : `ended${signal ? ` by ${signal}` : ' on an error'}. The server's log has more.`;
}
