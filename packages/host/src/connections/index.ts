/* Apart from the package's main entry, so that a run without connections does not load their types. */
export * from './built-in-types.ts';
export * from './definition.ts';
export { destinationChanges } from './destination.ts';
export * from './find.ts';
export { forgetKept, revisionOf } from './kept.ts';
export * from './list.ts';
export * from './names.ts';
export * from './probe.ts';
export * from './redactor.ts';
export * from './sign-in.ts';
