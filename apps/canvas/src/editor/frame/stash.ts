/* Edits that the server does not have yet, kept in the browser in case the tab closes. */

/** Each is a flow's text. */
export interface Stash {
  base: string;
  edited: string;
  /** Sent with no reply, so the server may hold one of these in place of `base`. */
  unanswered: string[];
}

export class Stashes {
  readonly #prefix: string;
  /** Each tab has its own, so that two do not overwrite each other. */
  readonly #own: string;

  constructor(user: string, flowId: string) {
    this.#prefix = `millrace.unsaved/${user}/${flowId}/`;
    this.#own = this.#prefix + Math.random().toString(36).slice(2);
  }

  /** Those that other tabs have left, by key. */
  others(): Map<string, Stash> {
    const keys = Object.keys(localStorage).filter(
      (key) => key.startsWith(this.#prefix) && key !== this.#own,
    );
    return new Map(keys.map((key) => [key, JSON.parse(localStorage.getItem(key) ?? '')]));
  }

  /** False if the browser has no room. */
  keep(stash: Stash): boolean {
    try {
      localStorage.setItem(this.#own, JSON.stringify(stash));
      return true;
    } catch {
      return false;
    }
  }

  /** Kept any longer, these would bring back an edit that is later reverted. */
  dropSavedAs(text: string): void {
    for (const [key, { edited }] of this.others()) if (edited === text) this.drop(key);
  }

  drop(key = this.#own): void {
    localStorage.removeItem(key);
  }
}
