import type { Fields } from '@millrace/values';
import { isBlank } from '../../schema-form/schema.ts';
import { SchemaForm, type SchemaFormProps } from '../../schema-form/schema-form.tsx';
import { fieldsAt, type Path, withValue } from '../document/paths.ts';
import { useEditor } from '../store.ts';

type Props = Pick<SchemaFormProps, 'schema' | 'problems' | 'except'> & {
  path: Path;
  /** Its key is removed with its last setting. */
  isOptional?: boolean;
  /** Makes the rest of the document agree with an edit. */
  follow?(before: Fields, after: Fields): Fields;
};

/** A form on one object of the editor's document. */
export function DocumentForm({ path, isOptional, follow, ...form }: Props) {
  const value = useEditor(({ document }) => fieldsAt(document, path));
  const edit = useEditor((state) => state.edit);
  return (
    <SchemaForm
      value={value}
      readOnly={useEditor((state) => state.isReadOnly)}
      onChange={(next, setting) =>
        edit(
          (before) => {
            const after = withValue(before, path, isOptional && isBlank(next) ? undefined : next);
            return follow?.(before, after) ?? after;
          },
          [...path, setting].join('.'),
        )
      }
      {...form}
    />
  );
}
