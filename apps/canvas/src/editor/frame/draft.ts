import { type Fields, isSame, messageOf } from '@millrace/values';
import { createStore, type StoreApi } from 'zustand';
import { ApiError, call, type ReplyOf } from '../../api/client.ts';
import type { EditorStore } from '../store.ts';
import { documentOf, textWith } from './flow-text.ts';
import { type Conflict, merge } from './merge.ts';
import type { Stashes } from './stash.ts';

const PAUSE_MILLISECONDS = 500;
const RETRY_MILLISECONDS = 2000;

type SavedFlow = Omit<ReplyOf<'GET /api/flows/:flow'>, 'role'>;

export interface DraftState {
  /** The server's draft, as last seen. */
  saved: SavedFlow;
  status: 'saved' | 'saving' | 'offline' | 'refused' | 'signedOut' | 'conflict';
  /** Why it was refused. */
  cause?: string;
  /** Saving waits for the user to settle these. */
  question?: { conflicts: Conflict[]; answer(winner: 'mine' | 'theirs'): void };
}

function troubleOf(error: unknown): 'offline' | 'signedOut' | 'refused' {
  if (!(error instanceof ApiError)) return 'refused';
  if (error.status === 0 || error.status >= 500) return 'offline';
  return error.status === 401 ? 'signedOut' : 'refused';
}

/** Keeps the editor's document and the server's draft the same, whoever else edits it. */
export class Draft {
  readonly state: StoreApi<DraftState>;
  /** What `saved.text` holds. */
  #base: Fields;
  /** Texts sent on top of `saved` with no reply. The server may hold any one of them. */
  readonly #unanswered = new Set<string>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Everything that talks to the server takes turns. */
  #turn: Promise<unknown> = Promise.resolve();
  #isOpen = false;

  constructor(
    private readonly editor: EditorStore,
    saved: SavedFlow,
    private readonly stashes: Stashes,
  ) {
    this.#base = editor.getState().document;
    this.state = createStore<DraftState>(() => ({ saved, status: 'saved' }));
  }

  /** Gives a function that stops it, after a last save. */
  open(): () => void {
    this.#isOpen = true;
    const unsubscribe = this.editor.subscribe(({ document }, before) => {
      if (document === before.document) return;
      if (this.state.getState().status === 'saved') this.state.setState({ status: 'saving' });
      this.#saveAfter(PAUSE_MILLISECONDS);
    });
    const warn = (event: Event) => this.#stash() || event.preventDefault();
    addEventListener('beforeunload', warn);
    if (!this.editor.getState().isReadOnly) void this.#inTurn(() => this.#recover());
    return () => {
      this.#isOpen = false;
      unsubscribe();
      removeEventListener('beforeunload', warn);
      this.#stash();
      void this.save();
    };
  }

  get text(): string {
    return textWith(this.state.getState().saved.text, this.#base, this.editor.getState().document);
  }

  /** Says whether the server now has every edit. */
  save(): Promise<boolean> {
    clearTimeout(this.#timer);
    return this.#inTurn(() => this.#push());
  }

  /** Takes in what others have done. */
  refresh(): Promise<boolean> {
    return this.#inTurn(async () => {
      await this.#pull();
      await this.#push();
    });
  }

  /** Saves, and publishes if the draft has changes. Gives the server's notice, or throws its cause. */
  async publish(): Promise<string | undefined> {
    if (!(await this.save())) throw new Error(this.state.getState().cause);
    const publishing = this.#turn.then(async () => {
      const { id: flow, revision, hasChanges, version } = this.state.getState().saved;
      if (!hasChanges && version !== null) return undefined;
      const { notice, ...saved } = await call('POST /api/flows/:flow/publish', {
        params: { flow },
        body: { revision },
      });
      this.state.setState({ saved });
      return notice;
    });
    this.#turn = publishing.catch(() => undefined);
    return publishing;
  }

  #saveAfter(milliseconds: number): void {
    clearTimeout(this.#timer);
    if (this.#isOpen) this.#timer = setTimeout(() => void this.save(), milliseconds);
  }

  #inTurn(work: () => Promise<void>): Promise<boolean> {
    const done = this.#turn.then(work).then(
      () => true,
      (error) => {
        const status = troubleOf(error);
        const cause = status === 'signedOut' ? 'You have been signed out.' : messageOf(error);
        this.state.setState({ status, cause });
        if (status === 'offline') this.#saveAfter(RETRY_MILLISECONDS);
        return false;
      },
    );
    this.#turn = done;
    return done;
  }

  /** False if there are edits that could not be kept. */
  #stash(): boolean {
    if (this.#isSaved) {
      this.stashes.drop();
      return true;
    }
    const base = this.state.getState().saved.text;
    return this.stashes.keep({ base, edited: this.text, unanswered: [...this.#unanswered] });
  }

  get #isSaved(): boolean {
    return this.#unanswered.size === 0 && isSame(this.#base, this.editor.getState().document);
  }

  async #push(): Promise<void> {
    while (!this.#isSaved) {
      if (this.#unanswered.size > 0) {
        this.#stash();
        await this.#pull();
        if (this.#isSaved) break;
      }
      const { document, flowId: flow } = this.editor.getState();
      const body = { revision: this.state.getState().saved.revision, text: this.text };
      this.#unanswered.add(body.text);
      this.#stash();
      try {
        const saved = await call('PUT /api/flows/:flow/draft', { params: { flow }, body });
        this.#base = document;
        this.#unanswered.clear();
        this.state.setState({ saved });
      } catch (error) {
        if (error instanceof ApiError && error.status === 409 && (await this.#pull())) continue;
        if (troubleOf(error) !== 'offline') this.#unanswered.delete(body.text);
        throw error;
      }
    }
    this.stashes.drop();
    this.state.setState({ status: 'saved', cause: undefined });
  }

  /** Says whether the server had a newer draft. */
  async #pull(): Promise<boolean> {
    const saved = await call('GET /api/flows/:flow', {
      params: { flow: this.editor.getState().flowId },
    });
    const seen = this.state.getState().saved;
    // A flow that is deleted and made again counts its revisions afresh.
    const isNewer = saved.revision !== seen.revision || saved.text !== seen.text;
    if (this.#unanswered.has(saved.text)) this.#base = documentOf(saved.text);
    else if (isNewer) {
      const base = this.#base;
      // Merged with itself, so that it shares what has not changed.
      const theirs = merge(base, base, documentOf(saved.text), 'theirs').document;
      const winner = await this.#ask(
        merge(base, this.editor.getState().document, theirs, 'mine').conflicts,
      );
      // An undo must not take back the other person's work.
      const rebased = (each: Fields) => merge(base, each, theirs, 'theirs').document;
      this.#base = theirs;
      this.editor.setState(({ document, past, future }) => ({
        document: merge(base, document, theirs, winner).document,
        past: past.map(rebased),
        future: future.map(rebased),
      }));
    }
    if (isNewer) this.#unanswered.clear();
    this.state.setState({ saved });
    this.stashes.dropSavedAs(saved.text);
    return isNewer;
  }

  /** Brings back the edits of tabs that closed before they could save. */
  async #recover(): Promise<void> {
    for (const [key, stash] of this.stashes.others()) {
      const { text } = this.state.getState().saved;
      const base = documentOf(stash.unanswered.includes(text) ? text : stash.base);
      const edited = documentOf(stash.edited);
      // Its last save may still be on the way.
      if (stash.base === text)
        for (const sent of [...stash.unanswered, stash.edited]) this.#unanswered.add(sent);
      const { edit, document } = this.editor.getState();
      const winner = await this.#ask(merge(base, edited, document, 'mine').conflicts);
      edit((current) => merge(base, edited, current, winner).document);
      if (this.#stash()) this.stashes.drop(key);
    }
  }

  #ask(conflicts: Conflict[]): Promise<'mine' | 'theirs'> | 'mine' {
    if (conflicts.length === 0) return 'mine';
    return new Promise((resolve) => {
      const answer = (winner: 'mine' | 'theirs') => {
        this.state.setState({ status: 'saving', question: undefined });
        resolve(winner);
      };
      this.state.setState({ status: 'conflict', question: { conflicts, answer } });
    });
  }
}
