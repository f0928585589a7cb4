/**
 * The browser's history has an entry for each open layer, under the layer's address.
 * Back closes what lies on top. Forward, a reload and a link open what the address names.
 */

/**
 * @typedef {{close: () => unknown, address?: string}} Layer without an address, it has the next one's
 * @typedef {import("./addresses.js").Addresses} Addresses
 */

/** Safari throws an error at a page that changes its address too often, as a held key would. */
const STEP_EVERY_MS = 400;

export class BackButton {
  /** How many of our entries lie below the current one. */
  #depth = history.state?.depth ?? 0;
  /** While the browser is on its way to an entry that we asked for. */
  #travelling = false;
  /** Runs after the address has changed in a detail. */
  #rest = 0;
  #layers;
  #addresses;

  /**
   * @param {() => Layer[]} layers from the top down
   * @param {Addresses} addresses
   */
  constructor(layers, addresses) {
    this.#layers = layers;
    this.#addresses = addresses;
    addEventListener("popstate", ({ state }) => this.#arrive(state?.depth));
  }

  /** Call it once the session has begun to resume, if there is one. */
  start() {
    this.#addresses.awaited = history.state?.awaited ?? "";
    this.#follow(!history.state);
  }

  /** Call it when a layer may have opened, closed or changed its address. */
  keepUp() {
    if (this.#travelling || this.#addresses.isOpening) return;
    const wanted = [this.#addresses.awaited];
    for (const { address } of this.#layers().reverse())
      wanted.push(address ?? wanted[wanted.length - 1]);
    const top = wanted.length - 1;
    this.#travelling = this.#depth > top;
    if (this.#travelling) return history.go(top - this.#depth);
    this.#rename(wanted[this.#depth]);
    while (this.#depth < top) this.#write("pushState", wanted[++this.#depth]);
  }

  /** @param {string} address */
  #rename(address) {
    const current = location.hash.slice(1);
    if (address === current) return;
    if (address.split("&")[0] === current.split("&")[0]) {
      if (this.#rest) return;
      this.#rest = setTimeout(() => {
        this.#rest = 0;
        this.keepUp();
      }, STEP_EVERY_MS);
    }
    this.#write("replaceState", address);
  }

  /** @type {(how: "pushState" | "replaceState", address: string) => void} */
  #write(how, address) {
    const state = { depth: this.#depth, awaited: this.#addresses.awaited };
    history[how](state, "", location.pathname + location.search + (address && `#${address}`));
  }

  /** @param {number | undefined} depth none for a new entry, as when a link is pasted */
  #arrive(depth) {
    const [from, wasAskedFor] = [this.#depth, this.#travelling && depth !== undefined];
    [this.#depth, this.#travelling] = [depth ?? from + 1, false];
    if (wasAskedFor) this.keepUp();
    else if (this.#depth >= from) this.#follow(depth === undefined);
    else this.#close(from - this.#depth);
  }

  /** @param {number} count */
  async #close(count) {
    const closing = this.#layers().slice(0, count);
    // Leaving a table takes a moment, in which its entry must not be made again.
    await this.#addresses.during(Promise.all(closing.map((layer) => layer.close())));
  }

  /** @param {boolean} isLink whether the address comes from outside */
  #follow(isLink) {
    const address = location.hash.slice(1);
    this.#write("replaceState", address);
    this.#addresses.follow(isLink ? address.replace(/^(table|watch)=/, "join=") : address);
  }
}
