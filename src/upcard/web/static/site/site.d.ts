// The site's own types, for the type check.

/** Pyodide, and whatever Python hands over. */
// biome-ignore lint/suspicious/noExplicitAny: Python's side is checked by mypy.
type Python = any;

/** Why play is not being stored. It is empty while it is. */
type Unsaved = "" | "refused" | "apart" | "unreadable";

type FromGame =
  | { id: number; reply: object }
  | { loaded: number }
  | { unsaved: Unsaved; fault?: string }
  | { failed: "unfetched" | "too-old" }
  | { news: "settled" | "stored" | "outdated" };

/** The answer cache's files, by name. */
type Answers = Map<string, Uint8Array>;

type FromHelper =
  { doing: string; share: number } | { reply: Uint8Array; answers: Answers } | { failed: string };

declare const SITE: { version: string; app: string; files: Record<string, string> };
