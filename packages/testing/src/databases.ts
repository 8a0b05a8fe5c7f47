/* Real database servers on loopback, each with one empty database. */
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { chown, mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { findProgram, type Program, requireProgram } from './find-program.ts';
import { freeOrigin, startProgram } from './programs.ts';

const run = promisify(execFile);

const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const POSTGRES: Program = {
  name: 'postgres',
  folders: (existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : []).map((version) =>
    join(DEBIAN_POSTGRES, version, 'bin'),
  ),
  condaPackage: 'postgresql',
};
const MARIADB: Program = {
  name: 'mariadbd',
  folders: ['/usr/sbin'],
  debianPackages: ['mariadb-server-core', 'mariadb-client-core'],
};
/** MariaDB installs a `mysqld` too, so MySQL is found by a program that only it has. */
const MYSQL_TOOL: Program = { name: 'ibd2sdi', condaPackage: 'mysql-server' };
const NOBODY = { uid: 65534, gid: 65534 };
/** Far from UTC, to show any result that depends on the server's zone. */
const OFFSET = '+05:30';

export interface DatabaseServer {
  /** As a connection's `url` takes it. */
  url: string;
  stop(): Promise<void>;
}

export interface PostgresServer extends DatabaseServer {
  /** Ends it as a crash would, and starts it again with the same data and address. */
  restart(whileDown?: () => Promise<unknown>): Promise<void>;
}

export const findPostgres = () => findProgram(POSTGRES);
export const findMariaDb = () => findProgram(MARIADB);
export const findMySql = () => findProgram(MYSQL_TOOL);

/** The path of a program that comes with the server, such as `psql`. */
export async function postgresTool(name: string): Promise<string> {
  return join(dirname(await realpath(await requireProgram(POSTGRES))), name);
}

export async function startPostgres(): Promise<PostgresServer> {
  const initdb = await postgresTool('initdb');
  const { home, data, port, password } = await newPlace();
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? NOBODY : undefined;
  if (user) await chown(home, user.uid, user.gid);
  const passwordFile = join(home, 'password');
  await writeFile(passwordFile, password);
  const account = ['--username=millrace', '--auth=scram-sha-256', `--pwfile=${passwordFile}`];
  const text = ['--encoding=UTF8', '--locale=C'];
  await run(initdb, [...account, ...text, '--no-sync', data], { cwd: home, ...user });

  const program = await postgresTool('postgres');
  const options = ['timezone=Asia/Kolkata', 'max_connections=300'].flatMap((each) => ['-c', each]);
  async function launch() {
    // Stopping a program removes its folder, and the data must outlast a restart.
    const folder = join(home, 'running');
    await mkdir(folder);
    return startProgram(program, {
      args: ['-D', data, '-h', '127.0.0.1', '-p', port, '-k', '', ...options],
      home: folder,
      user,
      ready: /ready to accept connections/,
      stopSignal: 'SIGQUIT',
    });
  }
  let halt = await launch();
  return {
    url: `postgres://millrace:${password}@127.0.0.1:${port}/postgres`,
    async restart(whileDown) {
      await halt();
      await whileDown?.();
      halt = await launch();
    },
    async stop() {
      await halt();
      await rm(home, { recursive: true, force: true });
    },
  };
}

export async function startMariaDb(): Promise<DatabaseServer> {
  const server = await requireProgram(MARIADB);
  const installer = join(dirname(server), '..', 'bin', 'mariadb-install-db');
  return startMySqlKind(server, (options) => run(installer, [...options, '--skip-test-db']), []);
}

export async function startMySql(): Promise<DatabaseServer> {
  const server = join(dirname(await requireProgram(MYSQL_TOOL)), 'mysqld');
  const initialize = (options: string[]) => run(server, [...options, '--initialize-insecure']);
  return startMySqlKind(server, initialize, ['--mysqlx=OFF', '--skip-log-bin']);
}

async function startMySqlKind(
  program: string,
  initialize: (options: string[]) => Promise<unknown>,
  ownOptions: readonly string[],
): Promise<DatabaseServer> {
  const { home, data, port, password } = await newPlace();
  const options = ['--no-defaults', `--datadir=${data}`, `--user=${userInfo().username}`];
  await initialize(options);
  const firstStatements = join(home, 'start.sql');
  await writeFile(
    firstStatements,
    `create database millrace character set utf8mb4;
create user millrace@'127.0.0.1' identified by '${password}';
grant all on *.* to millrace@'127.0.0.1';
`,
  );
  const stop = await startProgram(program, {
    args: [
      ...options,
      ...ownOptions,
      ...['--bind-address=127.0.0.1', `--port=${port}`, '--skip-name-resolve'],
      ...[`--socket=${join(home, 'socket')}`, `--init-file=${firstStatements}`],
      `--default-time-zone=${OFFSET}`,
    ],
    home,
    ready: /ready for connections/,
  });
  return { url: `mysql://millrace:${password}@127.0.0.1:${port}/millrace`, stop };
}

async function newPlace() {
  const home = await mkdtemp(join(tmpdir(), 'millrace-database-'));
  const { port } = new URL(await freeOrigin());
  return { home, data: join(home, 'data'), port, password: randomUUID() };
}
