import { textOf } from '@millrace/values';
import { CornerDownLeft, History, Plug } from 'lucide-react';
import { type ChangeEvent, type KeyboardEvent, useRef, useState } from 'react';
import { Button, IconButton } from '../../ui/button.tsx';
import { Notice } from '../../ui/display.tsx';
import { Field, TextArea } from '../../ui/fields.tsx';
import { fieldsAt, textAt } from '../document/paths.ts';
import { useEditor } from '../store.ts';
import styles from './assist.module.css';
import { FindingList } from './finding-list.tsx';
import type { Paste } from './paste/read-paste.ts';
import type { Match } from './set-up-request.ts';
import { useAssistant } from './use-assistant.ts';

/** At the top of the form of an `http.list` or `http.request`: takes a URL or a cURL command. */
export function RequestAssistant({ blockId }: { blockId: string }) {
  return <Assistant key={blockId} blockId={blockId} />;
}

function Assistant({ blockId }: { blockId: string }) {
  const block = useEditor(({ document }) => fieldsAt(document, ['blocks', blockId]));
  const isList = textAt(block, ['type']) === 'http.list';
  const { url, incremental } = fieldsAt(block, ['with']);
  const [text, setText] = useState('');
  // The text may hold a secret, so it does not stay on the screen.
  const assistant = useAssistant(blockId, isList, () => setText(''));
  const { busy, error, offer, summary } = assistant;
  const findings =
    summary?.url === textOf(url)
      ? [...summary.findings, ...((incremental && summary.ofIncremental) || [])]
      : [];

  const field = useRef<HTMLTextAreaElement>(null);

  /** The button that started it goes away, and would take the focus with it. */
  function fromButton(action: () => unknown): void {
    field.current?.focus();
    action();
  }

  function start(given: string): void {
    if (given.trim() !== '') void assistant.start(given);
  }

  function onChange({ target, nativeEvent }: ChangeEvent<HTMLTextAreaElement>): void {
    setText(target.value);
    const isPaste =
      nativeEvent instanceof InputEvent && nativeEvent.inputType === 'insertFromPaste';
    if (isPaste) start(target.value);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    start(text);
  }

  const purpose = isList ? 'to find its records and paging' : 'to fill in the request';
  const hint = !url && !offer && `Paste one ${purpose}. A key or token goes into a connection.`;
  return (
    <section aria-label="Request assistant" className={styles.assistant}>
      <Field label="URL or cURL command" hint={hint}>
        <div className={styles.entry}>
          <TextArea
            ref={field}
            rows={1}
            value={text}
            placeholder={
              url ? 'Paste one to replace this request' : 'https://api.example.com/items'
            }
            spellCheck={false}
            autoComplete="off"
            readOnly={busy !== undefined}
            onChange={onChange}
            onKeyDown={onKeyDown}
          />
          <IconButton
            small
            icon={CornerDownLeft}
            label="Use this request"
            disabled={text.trim() === ''}
            isBusy={busy === 'paste'}
            onClick={() => fromButton(() => start(text))}
          />
        </div>
      </Field>
      <div role="status" className={styles.outcome}>
        {busy === 'paste' && isList && <p className="muted">Fetching the first page…</p>}
        {offer && (
          <ConnectionOffer
            {...offer}
            onChoose={(match) => fromButton(() => assistant.choose(offer.paste, match))}
          />
        )}
        {findings.length > 0 && <FindingList findings={findings} />}
      </div>
      {error && <Notice tone="bad">{error}</Notice>}
      {isList && url && !incremental && !offer && busy !== 'paste' && (
        <div>
          <Button
            small
            icon={History}
            isBusy={busy === 'incremental'}
            onClick={() => fromButton(assistant.makeIncremental)}
          >
            Only fetch what changed
          </Button>
        </div>
      )}
    </section>
  );
}

interface OfferProps {
  paste: Paste;
  matches: readonly Match[];
  onChoose(match?: Match): void;
}

function ConnectionOffer({ paste, matches, onChoose }: OfferProps) {
  return (
    <>
      <p>There is a connection for {new URL(paste.address).host} already.</p>
      <div className={styles.choices}>
        {matches.map((match) => (
          <Button key={match.name} small icon={Plug} onClick={() => onChoose(match)}>
            Use {match.name}
          </Button>
        ))}
        <Button small onClick={() => onChoose()}>
          {paste.secret ? 'Save as a new connection' : 'Go on without one'}
        </Button>
      </div>
    </>
  );
}
