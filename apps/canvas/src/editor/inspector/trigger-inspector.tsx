import type { JsonSchema } from '@millrace/flow';
import { type Fields, textOf } from '@millrace/values';
import { Zap } from 'lucide-react';
import { lazy, Suspense, use, useMemo } from 'react';
import { sortProblems } from '../../schema-form/problems.ts';
import { isBlank, itemOf, optionsOf } from '../../schema-form/schema.ts';
import { BlockIcon } from '../../ui/block-icon.tsx';
import { nodeId } from '../document/nodes.ts';
import { fieldsAt } from '../document/paths.ts';
import { TRIGGER_OFFERS } from '../graph/menus/offers.ts';
import { usePins } from '../samples/pins.ts';
import { SampleContext } from '../samples/sample-context.ts';
import { useEditor, useEditorStore } from '../store.ts';
import { DocumentForm } from './document-form.tsx';
import { entryOf, memberOf, useFlowSchema } from './flow-schema.ts';
import { Heading, NameInPlace } from './heading.tsx';
import { inputValuesSchema } from './input-values.ts';
import styles from './inspector.module.css';
import { triggerNameMistake, withTriggerRenamed } from './renaming.ts';

const ScheduleFields = lazy(() => import('./schedule-fields.tsx'));
const WebhookAddress = lazy(async () => ({
  default: (await import('../../pages/flow-tabs/webhook-address.tsx')).WebhookAddress,
}));

const TIMING = ['cron', 'every', 'timezone'];

/** Its `inputs` have a field for each that the flow declares. */
function withDeclaredInputs(schema: JsonSchema, declared: Fields, given: Fields): JsonSchema {
  const inputs = memberOf(schema, 'inputs');
  const item = itemOf(inputs);
  const values = inputValuesSchema(declared, given, item.kind === 'formula' ? item : undefined);
  // With none declared, the setting shows only if something is left in it.
  const shaped = isBlank(declared)
    ? { ...inputs, shownWhen: { type: [] } }
    : { ...values, description: inputs.description, default: {} };
  return { ...schema, properties: { ...schema.properties, inputs: shaped } };
}

export function TriggerInspector({ name, onClose }: { name: string; onClose(): void }) {
  const editor = useEditorStore();
  const { flowId } = editor.getState();
  const pins = usePins();
  const path = ['triggers', name];
  const trigger = useEditor(({ document }) => fieldsAt(document, path));
  const declared = useEditor(({ document }) => fieldsAt(document, ['inputs']));
  const names = useEditor(({ document }) => fieldsAt(document, ['triggers']));
  const ofFlow = useEditor((state) => state.problems).filter(({ block }) => !block);
  const settings = Object.keys(names).map((each) => `triggers.${each}`);
  const problems = sortProblems(ofFlow, settings).byKey.get(`triggers.${name}`) ?? [];
  const schema = optionsOf(entryOf(useFlowSchema(), 'triggers')).find(
    (option) => memberOf(option, 'type').const === trigger.type,
  );
  const isSchedule = trigger.type === 'schedule';
  const timing = sortProblems(problems, isSchedule ? TIMING : []);

  // A trigger's formulas read the starting record, and have no variables.
  const outer = use(SampleContext);
  const pinned = pins.of(nodeId('trigger', name));
  const scope = useMemo(
    () => ({ ...outer, samples: (pinned ?? []).map((record) => ({ record, variables: {} })) }),
    [outer, pinned],
  );

  function rename(to: string): void {
    const { edit, inspect } = editor.getState();
    edit((document) => withTriggerRenamed(document, name, to));
    inspect(nodeId('trigger', to));
    pins.move(nodeId('trigger', name), nodeId('trigger', to));
  }

  return (
    <>
      <Heading
        icon={
          <BlockIcon
            icon={TRIGGER_OFFERS.get(textOf(trigger.type))?.icon ?? Zap}
            family="Triggers"
          />
        }
        title={
          <NameInPlace
            label="Trigger name"
            name={name}
            mistakeIn={(wanted) => triggerNameMistake(editor.getState().document, wanted)}
            onRename={rename}
          />
        }
        subtitle={memberOf(schema ?? {}, 'type').title ?? 'Unknown trigger'}
        onClose={onClose}
      />
      <div className={styles.body}>
        {(isSchedule || trigger.type === 'webhook') && (
          <section aria-label={isSchedule ? 'Schedule' : 'Address'} className={styles.section}>
            <Suspense>
              {isSchedule ? (
                <ScheduleFields path={path} problems={timing.byKey} />
              ) : (
                <WebhookAddress flowId={flowId} trigger={name} />
              )}
            </Suspense>
          </section>
        )}
        <section aria-label="Settings" className={styles.section}>
          <SampleContext value={scope}>
            <DocumentForm
              path={path}
              schema={
                schema ? withDeclaredInputs(schema, declared, fieldsAt(trigger, ['inputs'])) : {}
              }
              except={['type', ...(isSchedule ? TIMING : [])]}
              problems={timing.rest}
            />
          </SampleContext>
        </section>
      </div>
    </>
  );
}
