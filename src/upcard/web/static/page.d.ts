// The page's own types, for the type check. Those that Python sends are in replies.d.ts. No page loads either.

type Nothing = Record<never, never>;
type Section = [heading: string, text: string];
type Sound = NonNullable<Frame["sound"]>;
type RuleValue = TableChoice["changes"][string];
type TableCommand = Routes["table/act"][0]["command"];

interface Refusal {
  error: string;
  offline?: true;
}

/** What a page is opened with. `signal` tells it when it has been left. */
interface Visit {
  game: TableChoice;
  rules: TableRules;
  setup: Setup;
  signal: AbortSignal;
}

interface Page {
  /** Says whether the page used the key. */
  press?: (key: string, event: KeyboardEvent) => boolean;
  /** In place of the chosen table's. */
  guide?: () => Section[];
  /** In place of the page's entry in page_guides.js. */
  about?: Section[];
  keysHelp?: Section;
}
