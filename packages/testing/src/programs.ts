/* Runs the real servers that tests need. */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { listenOnLoopback } from './storage/loopback.ts';

export { installFromDebian } from './find-program.ts';

const START_SECONDS = 90;

export interface Launch {
  args: string[];
  /** All that it gets, apart from `HOME`. */
  env?: Record<string, string>;
  /** A folder that is removed when it stops. */
  home: string;
  /** An address that answers with a 2xx once it is ready, or what it then prints. */
  ready: string | RegExp;
  /** The default is the current one. */
  user?: { uid: number; gid: number } | undefined;
  /** What ends it at once, its own children included. The default is SIGKILL. */
  stopSignal?: NodeJS.Signals;
}

/** Gives a function that stops it. */
export async function startProgram(
  path: string,
  { args, env, home, ready, user, stopSignal = 'SIGKILL' }: Launch,
): Promise<() => Promise<void>> {
  const child = spawn(path, args, {
    stdio: ['ignore', 'ignore', 'pipe'],
    cwd: home,
    env: { HOME: home, ...env },
    ...user,
  });
  const closed = once(child, 'close');
  const kill = () => child.kill(stopSignal);
  process.once('exit', kill);
  async function stop(): Promise<void> {
    process.off('exit', kill);
    kill();
    await closed;
    await rm(home, { recursive: true, force: true });
  }

  try {
    await untilReady(path, ready, child);
  } catch (error) {
    await stop();
    throw error;
  }
  return stop;
}

export async function freeOrigin(): Promise<string> {
  const server = await listenOnLoopback();
  await server.stop();
  return server.origin;
}

async function untilReady(
  path: string,
  ready: Launch['ready'],
  child: ChildProcess,
): Promise<void> {
  let said = '';
  child.stderr?.on('data', (text) => {
    said = (said + text).slice(-4000);
  });
  const isReady = async () =>
    typeof ready === 'string' ? (await fetch(ready).catch(() => undefined))?.ok : ready.test(said);
  const deadline = Date.now() + START_SECONDS * 1000;
  while (child.exitCode === null && Date.now() < deadline) {
    if (await isReady()) return;
    await sleep(50);
  }
  throw new Error(`${path} did not start. ${said}`);
}
