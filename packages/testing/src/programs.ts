/* Real servers that tests start: finding their programs, and running them. */
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { listenOnLoopback } from './storage/loopback.ts';

const CACHE = fileURLToPath(new URL('../../../.cache', import.meta.url));
const START_SECONDS = 60;

/** A program that is one file. */
export interface Program {
  name: string;
  condaPackage: string;
}

/** Its path, installed if need be. Gives nothing if it cannot be had, but fails in CI. */
export async function findProgram(program: Program): Promise<string | undefined> {
  const { name } = program;
  const cached = join(CACHE, name, name);
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));
  const found = [...onPath, cached].find((file) => existsSync(file));
  if (found) return found;
  try {
    await install(program, cached);
    return cached;
  } catch (cause) {
    if (!process.env.CI) return undefined;
    throw new Error(`CI needs \`${name}\` on PATH, or \`micromamba\` to install it.`, { cause });
  }
}

/** Each caller installs apart and renames the one file, so none ever sees half a program. */
async function install({ name, condaPackage }: Program, target: string): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  const scratch = await mkdtemp(join(dirname(target), 'install-'));
  const prefix = join(scratch, 'env');
  try {
    const channel = ['--override-channels', '-c', 'conda-forge'];
    const args = ['create', '-y', '-p', prefix, ...channel, condaPackage];
    await promisify(execFile)('micromamba', args);
    await rename(join(prefix, 'bin', name), target);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

export interface Launch {
  args: string[];
  /** All that it gets, apart from `HOME`. */
  env?: Record<string, string>;
  /** A folder that is removed when it stops. */
  home: string;
  /** Answers with a 2xx once it is ready. */
  readyUrl: string;
}

/** Gives a function that stops it. */
export async function startProgram(
  program: Program,
  { args, env, home, readyUrl }: Launch,
): Promise<() => Promise<void>> {
  const removeHome = () => rm(home, { recursive: true, force: true });
  const path = await findProgram(program);
  if (!path) {
    await removeHome();
    throw new Error(`Put \`${program.name}\` on PATH, or \`micromamba\` to install it.`);
  }
  const child = spawn(path, args, {
    stdio: ['ignore', 'ignore', 'pipe'],
    env: { HOME: home, ...env },
  });
  const closed = once(child, 'close');
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  async function stop(): Promise<void> {
    process.off('exit', kill);
    kill();
    await closed;
    await removeHome();
  }

  try {
    await untilReady(program, readyUrl, child);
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

async function untilReady({ name }: Program, url: string, child: ChildProcess): Promise<void> {
  let said = '';
  child.stderr?.on('data', (text) => {
    said = (said + text).slice(-2000);
  });
  const deadline = Date.now() + START_SECONDS * 1000;
  while (child.exitCode === null && Date.now() < deadline) {
    const reply = await fetch(url).catch(() => undefined);
    if (reply?.ok) return;
    await sleep(50);
  }
  throw new Error(`\`${name}\` did not start. ${said}`);
}
