import type { MaybePromise, z } from '@millrace/kit';
import type { Request, Response } from 'express';
import type { Caller, Role } from '../access/caller.ts';

type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

type ParamsOf<Path extends string> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Record<Name, string> & ParamsOf<Rest>
  : Path extends `${string}:${infer Name}`
    ? Record<Name, string>
    : unknown;

export interface RouteDescription {
  method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  /** With `:flow` in it, the caller needs `role` on that flow. */
  path: string;
  /** Its heading in the reference, such as `Flows`. */
  group: string;
  summary: string;
  /** The least role. On a `public` route the caller may be a stranger, who may do nothing. */
  role: Role | 'public';
  query?: z.ZodObject | undefined;
  /** JSON, with long numbers and the order of keys kept. */
  body?: z.ZodType | undefined;
  /** Absent where the handler answers through `response`, or with 204. */
  reply?: z.ZodType | undefined;
  /** The default is 200. */
  status?: number;
  /** The audit log's name for a call that succeeds, such as `flow.publish`. */
  audit?: string;
  /** An editor calls it as people type, so repeats stay out of the audit log and the request log. */
  isFrequent?: boolean;
}

export interface Call<Params = Record<string, string>, Query = unknown, Body = unknown> {
  caller: Caller;
  params: Params;
  query: Query;
  body: Body;
  request: Request;
  response: Response;
  /** Adds to this call's entry in the audit log, which has its path. Never give it a secret. */
  audit(details: Record<string, string | number | boolean>): void;
}

export interface Route extends RouteDescription {
  /** Gets `query` and `body` as their schemas gave them. */
  handle(call: Call<unknown>): unknown;
}

export function defineRoute<
  Path extends string,
  Query extends z.ZodObject | undefined = undefined,
  Body extends z.ZodType | undefined = undefined,
  Reply extends z.ZodType | undefined = undefined,
>(
  route: Omit<RouteDescription, 'query' | 'body' | 'reply'> & {
    path: Path;
    query?: Query;
    body?: Body;
    reply?: Reply;
    handle(
      call: Call<ParamsOf<Path>, Parsed<Query>, Parsed<Body>>,
    ): Reply extends z.ZodType ? MaybePromise<z.output<Reply>> : MaybePromise<void>;
  },
): Route {
  return route;
}
