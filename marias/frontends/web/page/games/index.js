/** The games that have a look of their own. Any other gets the plain `Deal`. */

import { Deal } from "./deal.js";
import { Krizovy } from "./marias/krizovy.js";
import { Licitovany } from "./marias/licitovany.js";
import { Voleny } from "./marias/voleny.js";
import { MauMau } from "./maumau.js";
import { Siebzehn } from "./siebzehn.js";

/** @import { Table } from "../table/table.js" */

/** In the order in which the lobby offers them. @type {Map<string, typeof Deal>} */
export const GAMES = new Map(
  Object.entries({
    voleny: Voleny,
    licitovany: Licitovany,
    krizovy: Krizovy,
    maumau: MauMau,
    "17und4": Siebzehn,
  }),
);

/** @param {Table} table */
export function newDeal(table) {
  return new (GAMES.get(table.game) ?? Deal)(table);
}
