interface BettingSystem {
  key: string;
  name: string;
  summary: string;
}

interface TripBand {
  label: string;
  ending: "goal" | "ahead" | "even" | "behind" | "ruined";
  share: number;
  shareText: string;
}

interface TripReport {
  heading: string;
  setup: string;
  notes: string[];
  figures: [value: string, meaning: string][];
  bandsTitle: string;
  /** From the best ending down. */
  bands: TripBand[];
  moral: string;
}

interface Routes {
  trip: StartedJob;
  "trip/systems": { systems: BettingSystem[] };
}
