import { X } from 'lucide-react';
import { useId, useState } from 'react';
import { call } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { Button } from '../../ui/button.tsx';
import { Input } from '../../ui/fields.tsx';
import { FormError } from '../../ui/form-dialog.tsx';
import { useFlows } from './flow-list.ts';
import styles from './flows.module.css';

const LONGEST_TAG = 50;

/** Each change is saved as it is made. */
export function TagsEditor({ flowId }: { flowId: string }) {
  const suggestions = useId();
  const [typed, setTyped] = useState('');
  const flows = useFlows().data?.flows ?? [];
  const save = useAction(
    (tags: string[]) =>
      call('PUT /api/flows/:flow/tags', { params: { flow: flowId }, body: { tags } }),
    { refreshes: ['GET /api/flows'], showsError: true },
  );
  // A second change builds on one that is still on its way.
  const tags = save.isPending ? save.variables : flows.find(({ id }) => id === flowId)?.tags;
  if (!tags) return null;
  const others = new Set(flows.flatMap((flow) => flow.tags).filter((tag) => !tags.includes(tag)));

  const add = () => {
    const tag = typed.trim();
    setTyped('');
    if (tag && !tags.includes(tag)) save.mutate([...tags, tag], { onError: () => setTyped(tag) });
  };

  return (
    <div className="stack">
      <div className={styles.newTag}>
        <Input
          aria-label="New tag"
          placeholder="New tag"
          list={suggestions}
          maxLength={LONGEST_TAG}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
            event.preventDefault();
            add();
          }}
        />
        <Button onClick={add}>Add tag</Button>
        <datalist id={suggestions}>
          {[...others].sort().map((tag) => (
            <option key={tag} value={tag} />
          ))}
        </datalist>
      </div>
      {tags.length > 0 && (
        <div className={styles.tags}>
          {tags.map((tag) => (
            <button
              key={tag}
              type="button"
              className={styles.tag}
              aria-label={`Remove the tag ${tag}`}
              onClick={() => save.mutate(tags.filter((other) => other !== tag))}
            >
              {tag}
              <X />
            </button>
          ))}
        </div>
      )}
      <FormError error={save.error} />
    </div>
  );
}
