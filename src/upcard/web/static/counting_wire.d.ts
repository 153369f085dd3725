interface CountingSetup {
  drills: Record<string, { title: string; blurb: string }>;
  /** In seconds a card. */
  paces: number[];
  usualPace: number;
  mostAtATime: number;
  learner: string;
  plans: { number: number; title: string }[];
}

interface CountQuestion {
  number: number;
  prompt: string;
  /** Shown one after another, before the prompt. */
  cards: string[];
  tray: { cards: number; capacity: number; words: string } | null;
  hand: { dealer: string; cards: string[] } | null;
  /** Where there are none, the answer is a number. */
  offers: Offer[];
}

interface ScoreSeries {
  title: string;
  top: string;
  /** From 0 to 1, which stands for `top`. */
  heights: number[];
  words: string[];
}

interface CountState {
  question: CountQuestion | null;
  isOpen: boolean;
  isBetweenSets: boolean;
  step: number;
  lead: string;
  verdict: { isRight: boolean; words: string } | null;
  progress: string;
  record: string;
  plot: { series: ScoreSeries[]; days: [first: string, last: string] } | null;
  warning: string | null;
}

interface Routes {
  "counting/setup": CountingSetup;
  "counting/open": CountState & { session: string; about: string[] };
  "counting/ask": CountState | { gone: string };
  "counting/dealt": object;
  "counting/answer": CountState | { gone: string };
}
