interface Verdict {
  text: string;
  isMistake: boolean;
}

interface State {
  /** At a plan's table. The verdicts are on the round just ended. */
  grading: { score: string; verdicts: Verdict[] } | null;
}

interface View {
  /** At a plan's table, in place of `cardsLeft`. */
  tray?: { cards: number; capacity: number; words: string };
}

interface Routes {
  "graded/plans": { about: string; person: string; plans: { number: number; title: string }[] };
  "graded/open": { plan: number; notes: string[] };
  "graded/sit": {
    rules: TableRules;
    person: string;
    greeting: string;
    card: Section[];
    guide: Section[];
    countStep: number;
  };
}
