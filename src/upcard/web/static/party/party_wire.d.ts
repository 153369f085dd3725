// What a party's server sends, for the type check. No page loads this file.

interface PartySetup {
  game: string;
  isConsole: boolean;
  title: string;
  theme: string;
  line: string[];
  legend: string[];
  guide: Section[];
  sideBets: { name: string; title: string }[];
  seats: number;
  stake: number;
  palette: string[];
  doubleTapSeconds: number;
}

interface PartyGuest {
  name: string;
  isSeated: boolean;
  isAwaited: boolean;
  isHere: boolean;
}

interface PartyStanding {
  place: number;
  name: string;
  chips: string;
  net: number;
  rounds: number;
  decisions: number;
  right: number;
}

/** What everyone who has joined sees. From `phase` on is a table's, and from `pixels` on the Videocart's. */
interface Room {
  moment: number;
  guests: PartyGuest[];
  clock: { seconds: number; deadline: number | null };
  news: string;
  words: string;
  phase: "gathering" | "betting" | "playing" | "over";
  view: View;
  progress: string;
  standings?: PartyStanding[];
  isMarking?: boolean;
  pixels: string;
  picture: string;
  holders: (string | null)[];
}

/** What one guest sees. `place` is their seat, or their side of the Videocart. */
interface You {
  name: string;
  serial: number;
  place: number | null;
  words: string;
  offers: Offer[];
  hint: Advice | null;
  bet?: Betting;
  sideBets?: Record<string, Betting>;
  legend: Record<string, string>;
}

/** What the big screen sees. `qr` has a digit for each square, row by row. */
interface Hosting {
  link: string;
  qr: string[];
  advice: string[];
  unreachable: string | null;
  warning: string | null;
  /** Titles, by key. */
  games: Record<string, string>;
  claims: { number: number; words: string }[];
  hints: boolean;
  bots: number;
  rounds: number;
  hasDealt: boolean;
  canPlayOn: boolean;
  /** Whether a match waits for people who have left their seats. */
  isHeldUp: boolean;
  pixels: string;
  legend: Record<string, string>;
  resetQuestion: string | null;
}

/** `now` is the server's time. `room` and `you` are null until a name has been given. */
interface PartyUpdate {
  now: number;
  room: Room;
  you: You;
  host: Hosting;
  /** Until then: the name that the host is being asked about, or why the answer was no. */
  claim?: { name: string | null; refusal: string | null };
  /** Each frame's view has only the seats that changed, by place. */
  frames?: Frame[];
  tones?: Tone[];
}

type LiveState = "live" | "lost" | "unopened";

type PartySend = (message: { action: string } & Record<string, unknown>) => void;

/** One way of drawing a party. */
interface PartyScreen {
  show: (update: PartyUpdate) => void;
  refuse: (words: string) => void;
  showFrame?: (frame: Frame) => void;
  /** Says whether the screen used the key. */
  press?: (key: string, event: KeyboardEvent) => boolean;
}
