/** The browser's Back closes what lies on top. For that, each open layer has an entry in its history. */

export class BackButton {
  /** How many of our entries lie below the current one. */
  #depth = 0;
  /** While the browser is on its way to an entry that we asked for. */
  #travelling = false;
  #layers;

  /** @param {() => (() => unknown)[]} layers how to close each open one, from the top down */
  constructor(layers) {
    this.#layers = layers;
    this.#depth = history.state?.depth ?? 0;
    history.replaceState({ depth: this.#depth }, "");
    addEventListener("popstate", ({ state }) => this.#arrive(state?.depth));
  }

  /** Call it when a layer may have opened or closed. */
  keepUp() {
    const wanted = this.#layers().length;
    if (this.#travelling) return;
    while (this.#depth < wanted) history.pushState({ depth: ++this.#depth }, "");
    this.#travelling = this.#depth > wanted;
    if (this.#travelling) history.go(wanted - this.#depth);
  }

  /** @param {number | undefined} depth none for a new entry, as when a link is pasted */
  #arrive(depth) {
    const wentBack = !this.#travelling && depth !== undefined && depth < this.#depth;
    [this.#depth, this.#travelling] = [depth ?? 0, false];
    if (depth === undefined) history.replaceState({ depth: 0 }, "");
    if (wentBack) this.#layers()[0]?.();
    this.keepUp();
  }
}
