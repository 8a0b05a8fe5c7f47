import {
  type Dialect,
  type Driver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
} from 'kysely';
import type { Database, Tables } from '../tables.ts';
import { type Turn, TurnTakingDatabase } from '../turns.ts';
import { TurnTakingConnection } from './connection.ts';
import type { Seats } from './seats.ts';

export class PostgresDatabase extends TurnTakingDatabase {
  readonly #seats: Seats;

  constructor(seats: Seats) {
    super({ dialect: dialectOf(seats, 'alone') });
    this.#seats = seats;
  }

  taking(turn: Turn): Database {
    return new Kysely<Tables>({ dialect: dialectOf(this.#seats, turn) });
  }
}

function dialectOf(seats: Seats, turn: Turn): Dialect {
  const driver: Driver = {
    // The connections are the presence's, which opens and closes them.
    async init() {},
    async destroy() {},
    acquireConnection: async () => new TurnTakingConnection(seats),
    beginTransaction: (connection: TurnTakingConnection) => connection.begin(turn),
    commitTransaction: (connection: TurnTakingConnection) => connection.commit(),
    rollbackTransaction: (connection: TurnTakingConnection) => connection.rollBack(),
    releaseConnection: async (connection: TurnTakingConnection) => connection.release(),
  };
  return {
    createAdapter: () => new PostgresAdapter(),
    createDriver: () => driver,
    createIntrospector: (database) => new PostgresIntrospector(database),
    createQueryCompiler: () => new PostgresQueryCompiler(),
  };
}
