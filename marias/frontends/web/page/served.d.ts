/** The server writes `served.js` as it starts, in files.py. */

/** Each language's own name, by its code. */
export const LANGUAGES: Record<string, string>;
/** The card, suit or rank that each sign stands for. */
export const THINGS: Record<string, string>;
/** The course. Its texts are in English, like the glossary's. */
export const LESSONS: { key: string; title: string; summary: string }[];
/** As in learning/glossary.py. */
export const TERMS: { name: string; forms: string; meaning: string }[];
/** The games of which the glossary and practice speak. */
export const MARIAS_GAMES: string[];
