/** Creating a tournament: a ready format is enough, and every term is there on demand. */

import { h } from "../dom.js";
import { _, N_ } from "../i18n.js";
import { openRegistration } from "../screens/account.js";
import { closeDialog, field, form, openDialog, selector, whenChosen } from "../screens/dialog.js";
import {
  fold,
  LENGTHS,
  lengthRows,
  optionRow,
  renew,
  showFault,
} from "../screens/option-fields.js";
import { Refusal } from "../session/connection.js";
import { STAKE, usualValue } from "../session/options.js";

/** @import { App } from "../app.js" */
/** @import { Offer, Option } from "../session/lobby.js" */

const [NAME, FORMAT, START] = ["event.name", "event.format", "event.start"];
const [REAL_CARDS, LAYING_DOWN] = ["event.realCards", "match.laydown"];
const ENTRY_TERMS = ["event.private", "event.guests", "event.bots"];
const TABLE_TERMS = ["match.pace", STAKE, "match.purse", LAYING_DOWN, "clock"];
/** The tournament decides these for its tables. */
const NOT_OFFERED = ["seats", "private", "hints", "match.open"];
const LONGEST_NAME = 60;
/** @type {Record<string, string>} */
const LABELS = {
  "match.deals": N_("Deals in a round"),
  "match.minutes": N_("Minutes in a round"),
  "match.pace": N_("Pace"),
};

/** @param {App} app */
export function openTournamentSetup(app) {
  const open = () => openDialog(_("New tournament"), new TournamentSetup(app).form);
  if (app.session.registered) open();
  else openRegistration(app, { why: _("To organise a tournament, register first."), next: open });
}

/** The names of the form's own fields have a space, which no option's key can have. */
class TournamentSetup {
  /** @type {Map<string, string>} */
  #chosen = new Map([[LAYING_DOWN, "ask"]]);
  #main = h("div.options");
  #rounds = h("div.options");
  #entry = h("div.options");
  #terms = h("div.options");
  #rules = h("div.options");
  #format = "";
  #game;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#game = app.lobby.chosen;
    const start = { name: " start", type: "datetime-local", max: "9999-12-31T00:00" };
    const name = { name: " name", maxlength: LONGEST_NAME, autocapitalize: "sentences" };
    this.form = form(
      _("Create"),
      (values) => this.#create(values[" name"], values[" start"]),
      field(_("Name of the tournament"), name),
      this.#main,
      fold("rounds", _("Rounds and scoring"), this.#rounds),
      fold(
        "entry",
        _("Start and entry"),
        h("div.options", {}, field(_("Starts by itself at"), start), this.#entry),
      ),
      fold("terms", _("Stake and table"), this.#terms),
      fold("rules", _("House rules"), this.#rules),
    );
    this.form.classList.add("setup");
    this.form.oninput = ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      if (!name.includes(" ")) this.#chosen.set(name, value);
      this.form
        .querySelector(".format :checked ~ .small")
        ?.replaceChildren(this.#summary(this.#format));
    };
    this.#pick([...app.lobby.formats.keys()][0]);
  }

  get #offer() {
    return /** @type {Offer} */ (this.#app.lobby.offers.get(this.#game));
  }

  get #options() {
    const { lobby } = this.#app;
    const lacking = [...NOT_OFFERED, !lobby.looks.get(this.#game)?.lays_down && LAYING_DOWN];
    const all = [...lobby.eventTerms.values(), ...lobby.optionsOf(this.#game)];
    return all
      .filter(({ key }) => ![...lacking, NAME, FORMAT, START].includes(key))
      .map((option) => ({ ...option, description: LABELS[option.key] ?? option.description }));
  }

  /** @param {Option} option */
  #usual(option) {
    const ready = this.#app.lobby.formats.get(this.#format)?.get(option.key);
    return ready ?? usualValue(this.#offer, this.#chosen.get("preset"), option);
  }

  /** @param {string} key */
  #value(key) {
    const option = !LENGTHS.has(key) && this.#options.find((each) => each.key === key);
    return this.#chosen.get(key) ?? (option ? this.#usual(option) : undefined);
  }

  /** @param {string} format whose own terms replace those that were typed */
  #pick(format) {
    const settings = this.#app.lobby.formats.get(format) ?? new Map();
    for (const key of [...LENGTHS.keys(), ...settings.keys()]) this.#chosen.delete(key);
    for (const [key, value] of settings) if (LENGTHS.has(key)) this.#chosen.set(key, value);
    this.#format = format;
    this.#draw();
  }

  /** @param {string} game */
  #changeGame(game) {
    for (const { key } of this.#offer.options) this.#chosen.delete(key);
    this.#game = game;
    this.#draw();
  }

  #draw() {
    const [{ lobby }, options] = [this.#app, this.#options];
    const focused = document.activeElement?.getAttribute("name");
    const redraw = () => this.#draw();
    const rows = (/** @type {(key: string) => boolean} */ belongs) =>
      options
        .filter(({ key }) => belongs(key))
        .map((it) =>
          optionRow(it, this.#value(it.key) ?? "", it.key === "preset" ? whenChosen(redraw) : {}),
        );
    const placed = [REAL_CARDS, "preset", ...ENTRY_TERMS, ...TABLE_TERMS, ...LENGTHS.keys()];
    const isOther = (/** @type {string} */ key) => !placed.includes(key);
    const [count, ...ways] = rows((key) => isOther(key) && lobby.eventTerms.has(key));
    renew(
      this.#main,
      selector(
        _("Game"),
        lobby.games.map((game) => [game, lobby.title(game)]),
        this.#game,
        { name: " game", ...whenChosen((game) => this.#changeGame(game)) },
      ),
      rows((key) => key === "preset"),
      h(
        "div.formats",
        { role: "radiogroup", "aria-label": _("Format") },
        [...lobby.formats.keys()].map((format) => this.#formatView(format)),
      ),
      rows((key) => key === REAL_CARDS),
    );
    const lengths = lengthRows(options, this.#chosen, redraw, _("Length of a round"));
    renew(this.#rounds, count, lengths, ways);
    renew(
      this.#entry,
      rows((key) => ENTRY_TERMS.includes(key)),
    );
    renew(
      this.#terms,
      rows((key) => TABLE_TERMS.includes(key)),
    );
    renew(
      this.#rules,
      rows((key) => isOther(key) && !lobby.eventTerms.has(key)),
    );
    const again = this.form.querySelector(`[name="${focused}"]:is(:checked, :not([type=radio]))`);
    if (again instanceof HTMLElement) again.focus();
  }

  /** @param {string} format */
  #formatView(format) {
    const checked = format === this.#format;
    const its = { type: "radio", name: " format", checked, onchange: () => this.#pick(format) };
    return h(
      "label.format",
      { "data-key": format },
      h("input", its),
      h("b", {}, this.#app.lobby.words.get(`${FORMAT}=${format}`)),
      h("span.small", {}, this.#summary(format)),
    );
  }

  /** @param {string} format */
  #summary(format) {
    const { formats, words } = this.#app.lobby;
    const isChanged = [...(formats.get(format) ?? [])].some(([key, it]) => this.#value(key) !== it);
    return format === this.#format && isChanged
      ? _("with your changes")
      : (words.get(`format ${format}`) ?? "");
  }

  /** @type {(name: string, start: string) => Promise<void>} */
  async #create(name, start) {
    if (start && new Date(start) < new Date())
      throw new Refusal("passed", _("The time of the start has passed."));
    const options = this.#options;
    const changed = options.flatMap((option) => {
      const word = this.#chosen.get(option.key)?.replace(/\s/g, "");
      const isTold = word !== undefined && word !== this.#usual(option);
      return isTold ? [`${option.key}=${word || "none"}`] : [];
    });
    const settings = [
      `${FORMAT}=${this.#format}`,
      name.trim() && `${NAME}=${name.replace(/[\s%="'„“‚]/g, encodeSign)}`,
      start && `${START}=${new Date(start).toISOString().slice(0, 16)}Z`,
      ...changed,
    ];
    const created = this.#app.tournaments.create(this.#game, settings.filter(Boolean));
    await showFault(created, options, this.form);
    closeDialog();
  }
}

/** @param {string} sign */
function encodeSign(sign) {
  return sign === "'" ? "%27" : encodeURIComponent(sign);
}
