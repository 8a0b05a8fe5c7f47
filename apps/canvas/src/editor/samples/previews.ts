import { entriesOf, type Fields, fieldsFrom, messageOf } from '@millrace/values';
import { createStore } from 'zustand';
import type { Catalogue } from '../../api/catalogue.ts';
import { call, type ReplyOf } from '../../api/client.ts';
import { nodeOf } from '../document/nodes.ts';
import { fieldsAt, valueAt } from '../document/paths.ts';
import type { EditorState, EditorStore } from '../store.ts';
import { ONLY_DRAWN, reachOf } from './changes.ts';
import { LatestOnly } from './latest-only.ts';

const PAUSE_MILLISECONDS = 500;

export type Preview = ReplyOf<'POST /api/flows/:flow/samples'>;

export interface PreviewState {
  /** The last that came for the inspected block. It stays until the next one comes. */
  preview: Preview | undefined;
  /** Why the last request got no preview. */
  trouble: string | undefined;
  isLoading: boolean;
  /** Values for the flow's inputs. */
  inputs: Fields;
}

export function inspectedBlock({ inspected, document }: EditorState): string | undefined {
  if (!inspected) return undefined;
  const { kind, path } = nodeOf(inspected);
  return kind === 'block' && valueAt(document, path) !== undefined ? inspected : undefined;
}

/** Keeps a preview of the editor's inspected block in step with its edits. */
export class Previews {
  readonly state = createStore<PreviewState>(() => ({
    preview: undefined,
    trouble: undefined,
    isLoading: false,
    inputs: {},
  }));

  readonly #requests = new LatestOnly(() => this.#fetch());
  #inFlight = new AbortController();
  #wantsFresh = false;

  constructor(private readonly editor: EditorStore) {}

  /** Gives a function that stops. */
  follow(catalogue: Catalogue): () => void {
    if (this.editor.getState().isReadOnly) return () => {};
    this.#startAgain();
    const unsubscribe = this.editor.subscribe((now, before) => {
      const block = inspectedBlock(now);
      if (block !== inspectedBlock(before)) this.#startAgain();
      else if (block && now.document !== before.document) {
        const reach = reachOf(before.document, now.document, catalogue);
        if (reach !== 'nothing') this.#requests.ask(reach === 'outside' ? PAUSE_MILLISECONDS : 0);
      }
    });
    return () => {
      unsubscribe();
      this.#requests.cancel();
      this.#inFlight.abort();
    };
  }

  /** `fresh` reads the sources again. */
  refresh({ fresh = false } = {}): void {
    this.#wantsFresh ||= fresh;
    this.#requests.ask();
  }

  /** An input is often part of an address, so this waits for a pause too. */
  setInputs(inputs: Fields): void {
    this.state.setState({ inputs });
    this.#requests.ask(PAUSE_MILLISECONDS);
  }

  /** A slow source of the block before must not hold up this one. */
  #startAgain(): void {
    this.#inFlight.abort();
    this.state.setState({ preview: undefined, trouble: undefined, isLoading: false });
    this.#requests.ask();
  }

  async #fetch(): Promise<void> {
    const now = this.editor.getState();
    const block = inspectedBlock(now);
    if (!block) return;
    const declared = fieldsAt(now.document, ['inputs']);
    const body = {
      block,
      document: only(now.document, (key) => !ONLY_DRAWN.includes(key)),
      inputs: only(this.state.getState().inputs, (name) => Object.hasOwn(declared, name)),
      fresh: this.#wantsFresh,
    };
    this.#wantsFresh = false;
    this.#inFlight = new AbortController();
    const { signal } = this.#inFlight;
    this.state.setState({ isLoading: true });
    const outcome = await call(
      'POST /api/flows/:flow/samples',
      { params: { flow: now.flowId }, body },
      { signal },
    ).then(
      (preview) => ({ preview, trouble: undefined }),
      (error: unknown) => ({ trouble: messageOf(error) }),
    );
    if (!signal.aborted) this.state.setState({ ...outcome, isLoading: false });
  }
}

function only(fields: Fields, isWanted: (key: string) => boolean): Fields {
  return fieldsFrom(entriesOf(fields).filter(([key]) => isWanted(key)));
}
