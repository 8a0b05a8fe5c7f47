export type * from './attempts.ts';
export type * from './carrier.ts';
export type * from './pointers.ts';
export type * from './rejects.ts';
export type * from './runs.ts';
export type * from './store.ts';
