/** The server writes `served.js` as it starts, in files.py. */

/** Each language's own name, by its code. */
export const LANGUAGES: Record<string, string>;
/** The card, suit or rank that each sign stands for. */
export const THINGS: Record<string, string>;
