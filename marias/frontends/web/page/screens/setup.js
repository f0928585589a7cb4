/** Setting up a table. The form follows from the options that the game and the server declare. */

import { button, h, update } from "../dom.js";
import { _, N_ } from "../i18n.js";
import { Refusal } from "../session/connection.js";
import { STAKE, usualValue } from "../session/options.js";
import { deleteSet, LONGEST_NAME, savedSets, saveSet } from "../session/rule-sets.js";
import { pairs } from "../words.js";
import { closeDialog, field, form, openDialog, selector, whenChosen } from "./dialog.js";
import { fold, LENGTHS, lengthRows, optionRow, renew, showFault } from "./option-fields.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Offer, Option } from "../session/lobby.js" */

const LEVELS = { easy: N_("easy"), normal: N_("normal"), strong: N_("strong") };
const PACE = "match.pace";
const LAYING_DOWN = "match.laydown";
/** In sight at once. The table's other terms, and the game's rules, are each folded away. */
const MAIN_OPTIONS = ["preset", "seats", "private", PACE];
const TABLE_TERMS = [STAKE, "match.purse", LAYING_DOWN, "clock", "hints", "private"];
/** They stay as they are when a rule set is picked, and are not saved with one. */
const OF_THE_OCCASION = ["private", "hints"];

/** @type {(app: App, game: string, withBots: boolean) => void} */
export function openSetup(app, game, withBots) {
  openDialog(app.lobby.title(game), new Setup(app, game, withBots).form);
}

/** The names of the form's own fields have a space, which no option's key can have. */
class Setup {
  /** What the player has set stays, whichever preset is chosen. @type {Map<string, string>} */
  #chosen = new Map();
  /** The rule set that was picked or saved last, as `club Name` or `own Name`. */
  #picked = "";
  #main = h("div.options");
  #terms = h("div.options");
  #rules = h("div.options");
  #saving = h("div.options");
  #app;
  #game;
  #withBots;
  #offer;
  #options;

  /**
   * @param {App} app
   * @param {string} game
   * @param {boolean} withBots
   */
  constructor(app, game, withBots) {
    const { offers, terms, looks } = app.lobby;
    const offer = /** @type {Offer} */ (offers.get(game));
    const lacking = [!offer.coached && "hints", !looks.get(game)?.lays_down && LAYING_DOWN];
    this.#app = app;
    this.#game = game;
    this.#withBots = withBots;
    this.#offer = offer;
    const pace = { description: N_("Pace") };
    const named = [...terms.values()].map((it) => (it.key === PACE ? { ...it, ...pace } : it));
    this.#options = [...offer.options, ...named].filter((it) => !lacking.includes(it.key));
    if (withBots) this.#chosen.set("private", "yes").set("hints", "yes");
    /** @type {[string, string][]} */
    const levels = Object.entries(LEVELS).map(([level, name]) => [level, _(name)]);
    const offered = levels.filter(([level]) => offer.levels?.includes(level));
    this.form = form(
      _("Start"),
      (values) => this.#start(values[" level"]),
      withBots && selector(_("How well the bots play"), offered, "normal", { name: " level" }),
      this.#main,
      fold("terms", _("Stake and table"), this.#terms),
      fold("rules", _("House rules"), this.#rules),
      fold("saving", _("Save these rules"), this.#saving),
    );
    this.form.classList.add("setup");
    this.form.oninput = ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      if (!name.includes(" ")) this.#chosen.set(name, value);
    };
    this.#pick("");
  }

  /** @param {Option} option */
  #usual(option) {
    return usualValue(this.#offer, this.#chosen.get("preset"), option);
  }

  /** As they follow `lobby create <game>`. */
  #settings() {
    return this.#options.flatMap((option) => {
      const value = this.#chosen.get(option.key)?.replace(/\s/g, "");
      const word = value === "" ? "none" : value;
      // The server lays nothing down unless asked, but a saved set has to remember a no.
      const isTold = word !== this.#usual(option) || option.key === LAYING_DOWN;
      return word && isTold ? [`${option.key}=${word}`] : [];
    });
  }

  /** The operator's, and then the player's own. */
  #ruleSets() {
    /** @type {Map<string, {name: string, settings: string[]}>} */
    const sets = new Map();
    for (const [name, settings] of this.#offer.ruleSets)
      sets.set(`club ${name}`, {
        name: _("{name} (club)", { name: name.replaceAll("_", " ") }),
        settings,
      });
    for (const set of savedSets(this.#game)) sets.set(`own ${set.name}`, set);
    return sets;
  }

  /** @param {string} picked */
  #pick(picked) {
    const kept = [...this.#chosen].filter(([key]) => OF_THE_OCCASION.includes(key));
    const settings = pairs(this.#ruleSets().get(picked)?.settings ?? []);
    this.#chosen = new Map([[LAYING_DOWN, "ask"], ...kept, ...settings]);
    for (const key of LENGTHS.keys())
      if (["none", "no"].includes(settings.get(key) ?? "")) this.#chosen.delete(key);
    this.#picked = picked;
    this.#draw();
  }

  #draw() {
    const focused = document.activeElement?.getAttribute("name");
    const redraw = () => this.#draw();
    const row = (/** @type {Option} */ option) =>
      optionRow(
        option,
        this.#chosen.get(option.key) ?? this.#usual(option),
        option.key === "preset" ? whenChosen(redraw) : {},
      );
    const rows = (/** @type {string[]} */ keys) =>
      keys.flatMap((key) => this.#options.filter((option) => option.key === key)).map(row);
    const main = MAIN_OPTIONS.filter((key) => !(this.#withBots && key === "private"));
    const placed = [...MAIN_OPTIONS, ...TABLE_TERMS, ...LENGTHS.keys()];
    const length = lengthRows(this.#options, this.#chosen, redraw);
    renew(this.#main, this.#ruleSetChoice(), rows(main.slice(0, -1)), length, rows(main.slice(-1)));
    renew(this.#terms, rows(TABLE_TERMS.filter((key) => !main.includes(key))));
    renew(this.#rules, this.#options.filter(({ key }) => !placed.includes(key)).map(row));
    renew(this.#saving, this.#savingView());
    if (focused) this.#field(focused)?.focus();
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement | null} */ (this.form.querySelector(`[name="${name}"]`));
  }

  #ruleSetChoice() {
    /** @type {[string, string][]} */
    const sets = [...this.#ruleSets()].map(([key, { name }]) => [key, name]);
    const its = { name: " set", ...whenChosen((key) => this.#pick(key)) };
    const choices = /** @type {typeof sets} */ ([["", _("the usual rules")], ...sets]);
    return sets.length > 0 && selector(_("Saved set"), choices, this.#picked, its);
  }

  #savingView() {
    const own = this.#picked.startsWith("own ") && this.#ruleSets().get(this.#picked)?.name;
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.#save();
    };
    const its = { name: " name", value: own, maxlength: LONGEST_NAME, onkeydown };
    return [
      field(_("Name of the set"), its),
      h(
        "p.small",
        {},
        _("It keeps all the options and terms, and replaces your set of the same name."),
      ),
      h(
        "div.action-list",
        {},
        button(_("Save the set"), () => this.#save()),
        own && button(_("Delete the set"), () => this.#delete(own)),
      ),
      h("p.said", { role: "status" }),
    ];
  }

  #save() {
    const isKept = (/** @type {string} */ it) => !OF_THE_OCCASION.includes(it.split("=")[0]);
    const typed = this.#field(" name")?.value ?? "";
    try {
      const name = saveSet(this.#game, typed, this.#settings().filter(isKept));
      this.#picked = `own ${name}`;
      this.#draw();
      this.#say(_("The set is saved."));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#say(error.message);
    }
  }

  /**
   * The fields stay as they are, so a slip is undone by saving again.
   * @param {string} name
   */
  #delete(name) {
    deleteSet(this.#game, name);
    this.#picked = "";
    this.#draw();
    this.#field(" name")?.focus();
    this.#say(_("The set is deleted."));
  }

  /** @param {string} text */
  #say(text) {
    const said = /** @type {Element} */ (this.#saving.querySelector(".said"));
    update(said, text);
    said.scrollIntoView({ block: "center" });
  }

  /** @param {string | undefined} level */
  async #start(level) {
    const opened = this.#app.seat.openTable(this.#game, this.#settings(), level);
    await showFault(opened, this.#options, this.form);
    closeDialog();
  }
}
