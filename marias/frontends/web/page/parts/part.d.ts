import type { Refusal } from "../session/connection.js";
import type { Words } from "../words.js";

/** One job of the page, with its state. `App` calls each part in turn, and no part draws. */
export interface Part {
  /** A line of the hall. */
  hear?(words: Words): void;
  /** A `page` line, which frontends/web/page_dialect.py describes. */
  hearPage?(topic: string, value: ReturnType<typeof JSON.parse>): void;
  /** A refusal that no request waits for, as the coach's are. */
  refused?(why: Refusal): void;
  /** The connection is down. */
  interrupt?(): void;
  /** The server has answered our name, password or token with these lines. */
  entered?(lines: Words[]): Promise<unknown>;
  /** What a reload must not lose. `restore` gets what all parts have saved. */
  saved?(): object;
  restore?(saved: object): void;
  /** The session has ended, and whoever comes next to this tab may be someone else. */
  forget(): void;
}
