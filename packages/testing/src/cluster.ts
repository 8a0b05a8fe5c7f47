/* Servers and workers as processes of their own. Nothing here imports vitest, so scripts can use it. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { codeOf } from '@millrace/kit';

export interface LogEntry {
  msg: string;
  [field: string]: unknown;
}

export interface Member {
  pid: number;
  /** Empty for a worker. */
  url: string;
  /** All that it has logged so far. */
  log: LogEntry[];
  /** What it has written to standard error. */
  told: string;
  /** Its exit code, or null if a signal ended it. */
  exited: Promise<number | null>;
  /** To this process, and not to its children. */
  signal(signal: NodeJS.Signals): void;
  /** To this process and its children, as when a machine stops. */
  signalAll(signal: NodeJS.Signals): void;
}

export interface MemberOptions {
  flags?: readonly string[];
  environment?: Record<string, string>;
}

/** Each member has a folder of its own, with its home and its files, as a machine would. */
export class Cluster {
  readonly members: Member[] = [];
  readonly #folder = mkdtempSync(join(tmpdir(), 'millrace-cluster-'));
  readonly #killAll = () => {
    for (const member of this.members) member.signalAll('SIGKILL');
  };

  /** `command` is the built cli.js, and `environment` has what `newSharedStore` gives. */
  constructor(
    private readonly command: string,
    private readonly environment: Record<string, string>,
  ) {
    process.once('exit', this.#killAll);
  }

  addServer(options: MemberOptions = {}): Promise<Member> {
    return this.#add(['serve', '--port=0'], options);
  }

  addWorker(options: MemberOptions = {}): Promise<Member> {
    return this.#add(['worker'], options);
  }

  async stop(): Promise<void> {
    process.off('exit', this.#killAll);
    this.#killAll();
    await Promise.all(this.members.map(({ exited }) => exited));
    await rm(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }

  #add(command: string[], { flags = [], environment }: MemberOptions): Promise<Member> {
    const child = spawn(process.execPath, [this.command, ...command, ...flags], {
      cwd: mkdtempSync(join(this.#folder, 'machine-')),
      env: { ...process.env, ...this.environment, ...environment },
      stdio: ['ignore', 'pipe', 'pipe'],
      // It leads a process group, which its children join.
      detached: true,
    });
    const member: Member = {
      pid: child.pid ?? 0,
      url: '',
      log: [],
      told: '',
      exited: once(child, 'exit').then(([code]) => code),
      signal: (signal) => void child.kill(signal),
      signalAll(signal) {
        const isRunning = child.exitCode === null && child.signalCode === null;
        if (child.pid && isRunning) signalGroup(child.pid, signal);
      },
    };
    this.members.push(member);

    child.stderr.on('data', (text) => {
      member.told += text;
    });
    return new Promise((resolve, reject) => {
      createInterface(child.stdout).on('line', (line) => {
        const entry: LogEntry = JSON.parse(line);
        member.log.push(entry);
        if (!/^The (server|worker) is ready/.test(entry.msg)) return;
        if (typeof entry.url === 'string') member.url = entry.url;
        resolve(member);
      });
      child.on('close', (code) =>
        reject(new Error(`${command[0]} exited with ${code}: ${member.told}`)),
      );
    });
  }
}

function signalGroup(leader: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-leader, signal);
  } catch (error) {
    if (codeOf(error) !== 'ESRCH') throw error;
  }
}
