/** Steps into the incoming record. A number is a place in a list. */
export type FieldSteps = readonly (string | number)[];

/** Puts the field into the formula input that last had the focus. False if there is none. */
export function insertField(_steps: FieldSteps): boolean {
  return false;
}

/** For `dragstart`. A formula input or the mapper takes the drop. */
export function startFieldDrag(_transfer: DataTransfer, _steps: FieldSteps): void {}
