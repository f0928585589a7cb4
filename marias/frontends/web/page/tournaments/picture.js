/**
 * A tournament as the server pictures it. The parts are those of presenters/tournament.py and
 * frontends/web/tournaments.py, which explain them.
 */

/**
 * @typedef {{key: string, label: string, choices: string[], default: string, numeric: boolean}} Field
 * @typedef {{kind: string, label: string, tournament: string, fields: Field[], confirm: string, round: number, number: number}} Action
 * @typedef {{text: string, dropped: boolean, money: string}} RoundCell
 * @typedef {{place: number, name: string, total: string, money: string, rounds: RoundCell[], state: string, mine: boolean}} StandingRow
 * @typedef {{number: number, table: string, names: string[], mine: boolean, result: string, action: Action | null}} SeatingRow
 * @typedef {{name: string, table: number, contract: string, result: string, against: string, deal: string, mine: boolean}} ComparedRow
 */

export class Tournament {
  id = "";
  row = { name: "", game: "", status: "", entrants: "", role: "" };
  /** @type {"entering" | "playing" | "break" | "over" | "cancelled"} */
  phase = "entering";
  round = 0;
  round_text = "";
  paused = false;
  /** @type {number | null} */
  seconds = null;
  entered = false;
  organising = false;
  /** The round in which the player has a table that has not finished, or 0. */
  seated_in = 0;

  // Only a tournament that has been followed has these.

  real_cards = false;
  headline = "";
  clock_form = "";
  notice = "";
  /** @type {string[]} */
  entrants = [];
  /** @type {{columns: string[], rows: StandingRow[]}} */
  standings = { columns: [], rows: [] };
  /** @type {SeatingRow[]} */
  seating = [];
  /** @type {string[]} */
  corrections = [];
  /** @type {string[]} */
  messages = [];
  /** @type {Action[]} */
  actions = [];
  comparable = false;
  /** @type {{title: string, rows: ComparedRow[]}[]} */
  compared = [];
  compared_round = 0;
  /** @type {[label: string, value: string][]} */
  terms = [];

  #toldAt = 0;

  get finished() {
    return this.phase === "over" || this.phase === "cancelled";
  }

  get roundsPlayed() {
    return this.round - Number(this.phase === "playing");
  }

  get ticking() {
    return Boolean(this.seconds) && !this.paused;
  }

  /** The time that is left now. It is empty without a clock. */
  get time() {
    if (this.seconds === null) return "";
    const passed = this.paused ? 0 : Math.floor((performance.now() - this.#toldAt) / 1000);
    const left = Math.max(0, this.seconds - passed);
    const parts = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
    const [first, ...rest] = parts[0] ? parts : parts.slice(1);
    return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
  }

  /** @param {Partial<Tournament>} change */
  take({ standings, seating, ...parts }) {
    Object.assign(this, parts);
    // The server abridges the rows that it has told before.
    if (seating) this.seating = seating.map((row, at) => row ?? this.seating[at]);
    if (standings) {
      const former = new Map(this.standings.rows.map((row) => [row.name, row]));
      const rows = standings.rows.map((row) => ({ ...former.get(row.name), ...row }));
      this.standings = { ...standings, rows };
    }
    this.#toldAt = performance.now();
  }
}
