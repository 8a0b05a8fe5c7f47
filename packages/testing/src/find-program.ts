/* Finds the programs of real servers, and installs those that are missing. */
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm, symlink } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const CACHE = fileURLToPath(new URL('../../../.cache/programs', import.meta.url));
const run = promisify(execFile);

export type Program = {
  name: string;
  /** Where a system keeps it, if not on PATH. */
  folders?: readonly string[];
} & ({ condaPackage: string } | { debianPackages: readonly string[] });

/** Its path, installed if need be. Gives nothing if it cannot be had, but fails in CI. */
export async function findProgram(program: Program): Promise<string | undefined> {
  const found = lookFor(program);
  if (found) return found;
  let cause: unknown;
  try {
    if ('condaPackage' in program) await installFromConda(program.condaPackage, program.name);
    else await installFromDebian(program.debianPackages);
  } catch (error) {
    cause = error;
  }
  const installed = lookFor(program);
  if (!installed && process.env.CI) throw new Error(howToGet(program), { cause });
  return installed;
}

export async function requireProgram(program: Program): Promise<string> {
  const path = await findProgram(program);
  if (!path) throw new Error(howToGet(program));
  return path;
}

function howToGet(program: Program): string {
  const installer = 'condaPackage' in program ? '`micromamba`' : '`apt-get`, as root,';
  return `The tests need \`${program.name}\` on PATH, or ${installer} to install it.`;
}

function lookFor({ name, folders = [] }: Program): string | undefined {
  const places = [
    ...(process.env.PATH ?? '').split(delimiter),
    ...folders,
    join(CACHE, name, 'bin'),
  ];
  return places.map((folder) => join(folder, name)).find((file) => existsSync(file));
}

/** Each caller installs apart and then makes the one link, so none ever sees half a program. */
async function installFromConda(condaPackage: string, name: string): Promise<void> {
  await mkdir(CACHE, { recursive: true });
  const prefix = join(CACHE, `${name}-${randomUUID()}`);
  try {
    const channel = ['--override-channels', '-c', 'conda-forge'];
    await run('micromamba', ['create', '-y', '-p', prefix, ...channel, condaPackage]);
    await symlink(prefix, join(CACHE, name));
  } catch (error) {
    await rm(prefix, { recursive: true, force: true });
    throw error;
  }
}

/** Only root can, as in a container. For anyone else it does nothing. */
export async function installFromDebian(packages: readonly string[]): Promise<void> {
  if (process.getuid?.() !== 0) return;
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  // Another test may be updating the lists, which serves as well.
  await run('apt-get', ['update'], { env }).catch(() => undefined);
  const flags = ['--yes', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=300'];
  await run('apt-get', ['install', ...flags, ...packages], { env });
}
