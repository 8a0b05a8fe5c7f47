import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';

const ENDED = '<ended>\n';
const FAILED = '<failed>\n';

/** One bash, as a reader has: its folder, variables and jobs last from script to script. */
export class Terminal {
  readonly #shell: ChildProcessByStdio<Writable, Readable, null>;
  readonly #closed: Promise<unknown>;
  #printed = '';

  constructor(cwd: string, env: NodeJS.ProcessEnv) {
    // In a process group of its own, so that closing it ends its background jobs too.
    this.#shell = spawn('bash', { cwd, env, detached: true, stdio: ['pipe', 'pipe', 'inherit'] });
    this.#closed = once(this.#shell, 'close');
    this.#shell.stdout.setEncoding('utf8').on('data', (text: string) => {
      this.#printed += text;
    });
    this.#shell.stdin.write(`exec 2>&1; shopt -s expand_aliases; trap 'printf "${FAILED}"' ERR\n`);
  }

  /** What has been printed since the last script began, by background jobs too. */
  get output(): string {
    return this.#printed.replace(ENDED, '').replaceAll(FAILED, '');
  }

  /** Resolves with whether every command ended with 0. */
  async run(script: string): Promise<boolean> {
    this.#printed = '';
    this.#shell.stdin.write(`${script}\nprintf '${ENDED}'\n`);
    while (!this.#printed.includes(ENDED)) await once(this.#shell.stdout, 'data');
    return !this.#printed.includes(FAILED);
  }

  async folder(): Promise<string> {
    await this.run('pwd');
    return this.output.trim();
  }

  async close(): Promise<void> {
    if (this.#shell.pid && this.#shell.exitCode === null) process.kill(-this.#shell.pid);
    await this.#closed;
  }
}
