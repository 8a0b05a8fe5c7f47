import { entriesOf, type Fields, getField } from '@millrace/values';
import { SlidersHorizontal } from 'lucide-react';
import { Popover } from 'radix-ui';
import { lazy, Suspense } from 'react';
import { useStore } from 'zustand';
import { isBlank } from '../../schema-form/schema.ts';
import { Button } from '../../ui/button.tsx';
import { fieldsAt } from '../document/paths.ts';
import { inputValuesSchema } from '../inspector/input-values.ts';
import { needsValue } from '../run/run-choice.ts';
import { useEditor } from '../store.ts';
import styles from './samples.module.css';
import { useShownSamples } from './shown-samples.ts';

const SchemaForm = lazy(async () => ({
  default: (await import('../../schema-form/schema-form.tsx')).SchemaForm,
}));

function lacksValue(declared: Fields, given: Fields): boolean {
  return entriesOf(declared).some(
    ([name, declaration]) => needsValue(declaration) && getField(given, name) === undefined,
  );
}

/** The values that previews give the flow's inputs. */
export function InputsButton() {
  const { previews } = useShownSamples();
  const inputs = useStore(previews.state, (state) => state.inputs);
  const declared = useEditor(({ document }) => fieldsAt(document, ['inputs']));
  if (isBlank(declared)) return null;
  const isLacking = lacksValue(declared, inputs);
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button small kind={isLacking ? 'plain' : 'quiet'} icon={SlidersHorizontal}>
          {isLacking ? 'Inputs need values' : 'Inputs'}
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Suspense>
          <Popover.Content
            aria-label="Inputs for previews"
            className={styles.popover}
            side="top"
            align="end"
            sideOffset={6}
            collisionPadding={8}
          >
            <p className="muted">Only previews use these values.</p>
            <SchemaForm
              schema={inputValuesSchema(declared, inputs)}
              value={inputs}
              onChange={(next) => previews.setInputs(next)}
            />
          </Popover.Content>
        </Suspense>
      </Popover.Portal>
    </Popover.Root>
  );
}
