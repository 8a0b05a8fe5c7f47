import { type BlockContext, type Fields, isBlank, sendAll, type Transform } from '@millrace/kit';
import { NameMatcher, spell } from '../name-matcher.ts';
import { exactNames } from '../patterns.ts';
import { PickedColumns } from '../picked-columns.ts';
import { byShape } from '../shapes.ts';
import type { UnpivotSettings } from '../unpivot.ts';

export function startUnpivot(settings: UnpivotSettings, context: BlockContext): Transform {
  const { keep, columns, keepEmpty, stripPrefix } = settings;
  const roles = new NameMatcher([
    ...(keep ?? []).map((pattern) => [pattern, 'kept'] as const),
    ...(columns ?? []).map((pattern) => [pattern, 'turned'] as const),
  ]);
  const roleOfOthers = !columns ? 'turned' : !keep ? 'kept' : 'dropped';

  const rowsOf = byShape((incoming) => {
    const kept = new PickedColumns(exactNames(keep ?? []));
    const turned: { name: string; position: number }[] = [];
    for (const [position, column] of incoming.entries()) {
      const match = roles.find(column);
      const name = match ? spell(match.pattern, match.rest) : column;
      const role = match?.meaning ?? roleOfOthers;
      if (role === 'kept') kept.pick(name, column, position);
      else if (role === 'turned')
        turned.push({ name: (stripPrefix && match?.rest) || name, position });
      else context.note(`Dropped "${column}", which is in neither "keep" nor "columns".`);
    }
    if (turned.length === 0) context.warn('Some records had no column to turn into rows.');
    const build = kept.builder([settings.name, settings.value]);

    return (cells) => {
      const rows: Fields[] = [];
      for (const { name, position } of turned) {
        const cell = cells[position];
        if (keepEmpty ? cell !== undefined : !isBlank(cell)) rows.push(build(cells, [name, cell]));
      }
      return rows;
    };
  });
  return { each: (record) => sendAll(rowsOf(record)) };
}
