interface Listing {
  headings: string[];
  rows: string[][];
}

interface PlannedCount {
  count: string;
  frequency: number;
  edge: number;
  /** Over all of one's hands. */
  bet: number;
}

interface GamePlan {
  name: string;
  heading: string;
  table: string;
  verdict: string;
  isSound: boolean;
  wins: boolean;
  bankroll: number;
  bankrollNeeded: number | null;
  winPerHour: number;
  swingPerHour: number;
  hoursToSkill: number | null;
  figures: { name: string; value: string; meaning: string }[];
  bets: Listing;
  counts: PlannedCount[];
  howToCount: string[];
  plays: [hand: string, play: string][];
  howToRead: string;
  /** The text of the plan's file, and of its card in SVG. */
  file: string;
  card: string;
}

/** The best first. */
interface RankedPlans {
  plans: GamePlan[];
  ranking: Listing;
  notes: string[];
}

interface Routes {
  plan: StartedJob;
}
