/* Edits that the server does not have yet, kept in the browser in case the tab closes. */

/** Both are a flow's text. */
export interface Stash {
  base: string;
  edited: string;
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

  drop(key = this.#own): void {
    localStorage.removeItem(key);
  }
}
