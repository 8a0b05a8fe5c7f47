import { type FieldSteps, formulaSpans, type Span, spelledPath } from '@millrace/formula';
import { parseJson } from '@millrace/values';
import type { FormulaKind } from './kind.ts';

export type { FieldSteps };

const DRAGGED_FIELD = 'application/x-millrace-field';

type Receiver = (steps: FieldSteps) => boolean;

let lastFocused: Receiver | undefined;

/** Puts the field into the formula input that last had the focus. False if there is none. */
export function insertField(steps: FieldSteps): boolean {
  return lastFocused?.(steps) ?? false;
}

/** The receiver gives false once it can take no more. */
export function receiveFields(receiver: Receiver): void {
  lastFocused = receiver;
}

/** For `dragstart`. A formula input or the mapper takes the drop. */
export function startFieldDrag(transfer: DataTransfer, steps: FieldSteps): void {
  transfer.effectAllowed = 'copy';
  transfer.setData(DRAGGED_FIELD, JSON.stringify(steps));
  transfer.setData('text/plain', steps.join('.'));
}

export function holdsField(transfer: DataTransfer | null): boolean {
  return transfer?.types.includes(DRAGGED_FIELD) ?? false;
}

/** A browser shows what is dragged only once it is dropped. */
export function droppedField(transfer: DataTransfer | null): FieldSteps | undefined {
  const steps = parseJson(transfer?.getData(DRAGGED_FIELD) || 'null');
  if (!Array.isArray(steps)) return undefined;
  return steps.filter((step) => typeof step === 'string' || typeof step === 'number');
}

/** What to write for a field in place of this part of the text. */
export function spelledFor(
  kind: FormulaKind,
  steps: FieldSteps,
  text: string,
  place: Span,
): string {
  if (kind === 'fieldPath') return steps.join('.');
  const path = spelledPath(steps);
  const isInFormula = formulaSpans(text, kind).some(
    ({ from, to }) => from <= place.from && place.to <= to,
  );
  if (!isInFormula) return `{{ ${path} }}`;
  // Without a space it would run into the word beside it.
  const before = /[\p{L}\p{N}_`]$|\{\{$/u.test(text.slice(0, place.from)) ? ' ' : '';
  const after = /^[\p{L}\p{N}_`$]|^\}\}/u.test(text.slice(place.to)) ? ' ' : '';
  return before + path + after;
}
