export * from './bytes.ts';
export * from './column-types.ts';
export * from './csv-cell.ts';
export * from './decoding.ts';
export * from './errors.ts';
export * from './exact-number.ts';
export * from './field-error.ts';
export * from './field-path.ts';
export {
  columnsOf,
  declaredColumns,
  entriesOf,
  fieldsFrom,
  getField,
  isMovedToFront,
  keysOf,
  mergeFields,
  setField,
  withField,
} from './fields.ts';
export * from './flatten.ts';
export * from './flattener.ts';
export * from './generated-code.ts';
export * from './iso-time.ts';
export * from './json-parse.ts';
export * from './json-stringify.ts';
export * from './limits.ts';
export * from './maybe-promise.ts';
export * from './record-builder.ts';
export { offsetsByDay, remembered } from './remembered.ts';
export * from './reshaping.ts';
export * from './secret-names.ts';
export * from './text.ts';
export * from './to-value.ts';
export * from './value.ts';
