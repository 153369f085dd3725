interface Habit {
  situation: string;
  move: string;
  advised: string;
  times: number;
  cost: number;
  worstRound: number;
}

interface PlanFindings {
  heading: string;
  columns: string[];
  rows: string[][];
  hourly: string;
  notes: string[];
  /** The title of each drill that works on a fault found, by its kind. */
  drills: Record<string, string>;
  player: string;
  number: number;
  game: TableChoice;
}

interface Findings {
  careers: Pick<Career, "id" | "player" | "game">[];
  chosen: string;
  heading: string;
  accuracy: string;
  net: number;
  parts: [name: string, chips: number][];
  plans: PlanFindings[];
  habits: Habit[];
}

interface Moment {
  view: View;
  text: string;
  advice: Advice | null;
}

interface Routes {
  review: Findings | { careers: [] };
  "review/round": { title: string; legend: string[]; moments: Moment[] };
}
