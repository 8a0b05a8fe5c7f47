export * from './block-ids.ts';
export * from './block-spec.ts';
export * from './catalog-uses.ts';
export * from './check.ts';
export { downstreamOf, holdsWholeVisits, isIncremental } from './check-syncs.ts';
export { defaultsIn, inherit } from './defaults.ts';
export * from './dictionary.ts';
export * from './dictionary-changes.ts';
export * from './dictionary-fields.ts';
export * from './dictionary-file.ts';
export {
  blockSchema,
  type FlowDocument,
  flowSchema,
  IDENTIFIER,
  LONGEST_SECONDS,
} from './document.ts';
export * from './excerpt.ts';
export * from './flow-text.ts';
export * from './graph.ts';
export * from './incremental.ts';
export { type InputDeclaration, inputSchema, resolveInputs } from './inputs.ts';
export * from './json-schema.ts';
export { type Recipient, recipientSchema } from './notices.ts';
export * from './outline.ts';
export * from './portable-name.ts';
export { likelyPorts } from './ports.ts';
export * from './problem.ts';
export { schemaProblems } from './schema-problems.ts';
export * from './scope-formulas.ts';
export type { FieldPath } from './settings.ts';
export * as setting from './settings.ts';
export * from './sketch.ts';
export * from './split.ts';
export { earlierStages, fillsTable, type Stage } from './stages.ts';
export * from './suggest.ts';
export * from './triggers/index.ts';
export { takesTable } from './wiring.ts';
