// What the server sends, for the type check. The page never loads this file.

type Section = [heading: string, text: string];
type Sound = "card" | "shuffle" | "chip" | "win" | "lose";
type Tone = [hertz: number, seconds: number];
type Action =
  | "bet"
  | "side_bet"
  | "play"
  | "hint"
  | "restake"
  | "sit_out"
  | "take_back"
  | "join"
  | "leave"
  | "rename"
  | "bots"
  | "bot_pace"
  | "answer"
  | "lost_count"
  | "hands";
type RuleValue = boolean | number | string;

interface Refusal {
  error: string;
  offline?: true;
  state?: State;
}

interface TableChoice {
  preset: string;
  changes: Record<string, RuleValue>;
}

interface PayTable {
  name: string;
  title: string;
  about: string;
  lines: { name: string; words: string; odds: number }[];
}

interface RuleKey {
  key: string;
  label: string;
  group: string;
  meaning: string;
  choices?: RuleValue[];
  min?: number;
  max?: number;
}

interface RulesForm {
  groups: string[];
  keys: RuleKey[];
  /** What a refusal calls each field, by its name. */
  labels: Record<string, string>;
  sideBets: PayTable[];
  defaultName: string;
}

interface Edge {
  ev: number;
  classicEv: number;
  effects: { key: string; words: string; change: number }[];
  sideBets: Record<string, number>;
}

interface Setup {
  presets: Record<string, string>;
  tables: { name: string; isNamed: boolean }[];
  systems: Record<string, string>;
  grades: Record<string, string>;
  doubleTapSeconds: number;
}

interface TableRules {
  name: string;
  title: string;
  theme: string;
  line: string[];
  legend: string[];
  guide: Section[];
  different: string;
  values: Record<string, RuleValue | null>;
  /** Keys that change nothing at this table. */
  idle: string[];
  /** `dealt` is a percentage, which gives the same cards if it is typed. */
  cut: { cards: number; dealt: string };
  sideBets: PayTable[];
  game: TableChoice;
}

interface Hand {
  cards: string[];
  total: string;
  bet: number;
  free: number;
  stake: string;
  result: string;
  net: number;
}

interface SideBet {
  title: string;
  bet: number;
  net: number;
}

interface Player {
  name: string;
  bankroll: string;
}

interface Seat extends Player {
  isBot: boolean;
  nextBet: number | null;
  hands: Hand[];
  sideBets: SideBet[];
  notes: { title: string; text: string; net: number }[];
}

interface View {
  dealer: (string | null)[];
  dealerTotal: string;
  seats: Seat[];
  inRound: boolean;
  turn: number | null;
  handIndex: number;
  moves: { name: string; key: string }[];
  cardsLeft: number;
  shoeSize: number;
}

interface Offer {
  action: Action;
  label: string;
  key: string;
  move: string | null;
  isMain: boolean;
}

interface Betting {
  min: number;
  max: number;
  suggested: number;
  steps: Record<string, number>;
  chips: number[];
}

interface Bots {
  count: number;
  most: number;
  isFixed: boolean;
  pace: string;
  paces: string[];
  about: string;
  notice: string;
}

interface State {
  revision: number;
  /** The game's key in the save. */
  table: string;
  view: View;
  question: string;
  count: string | null;
  offers: Offer[];
  bet: Betting;
  sideBets: Record<string, Betting>;
  freeName: string | null;
  away: Player[];
  bots: Bots;
  warning: string | null;
}

interface Frame {
  view: View;
  text: string;
  pause: number;
  sound: Sound | null;
  count: string | null;
  /** The next question can be answered while this is on show. */
  mayAnswer: boolean;
}

interface Bar {
  label: string;
  value: number;
  share: number;
  isAdvised: boolean;
}

interface Advice {
  words: string;
  /** The same words, where they are best read as a list. */
  lines?: string[];
  bars?: Bar[];
  mistake?: boolean;
}

interface Cell {
  text: string;
  kind: string;
  words: string;
}

interface Grid {
  heading: string;
  title: string;
  upcards: string[];
  rows: { label: string; cells: Cell[] }[];
}

interface Progress {
  learner: string;
  score: string;
  grids: Grid[];
  warning: string | null;
}

interface Career {
  id: string;
  game: string;
  player: string;
  rounds: number;
  won: number;
  tied: number;
  lost: number;
  blackjacks: number;
  side_wagered: number;
  side_net: number;
  net: number;
}

interface PlotPoint {
  played: number;
  chips: number;
  isNewStake: boolean;
}

interface PastHand {
  round: number;
  bet: number;
  hands: string;
  dealer: string;
  results: string[];
  net: number;
}

interface CareerPage {
  careers: Career[];
  chosen: string;
  plot: PlotPoint[];
  hands: PastHand[];
  older: number | null;
}

interface ConsoleSetup {
  palette: string[];
  keys: Record<string, string>[];
  guide: Section[];
}

interface ConsoleFrame {
  revision: number;
  pixels: string;
  tones: Tone[];
  moving: boolean;
  legend: Record<string, string>;
  advice: string;
  hasNotice: boolean;
  resetQuestion: string | null;
  words: string;
}

/** The answer of each route under /api. */
interface Routes {
  setup: Setup;
  rules: TableRules;
  "tables/save": { game: TableChoice; words: string };
  "tables/forget": { game: TableChoice; words: string };
  "rules/form": RulesForm;
  edge: Edge;
  help: Section[];
  table: { state: State };
  "table/act": { state: State; frames: Frame[]; notice: string };
  "table/hint": Advice;
  "table/remarks": Advice[];
  chart: { ev: number; basicEv: number; grids: Grid[]; legend: Record<string, string>; notes: string[] };
  "drill/next": Progress & {
    question: number;
    view: View;
    words: string;
    offers: Offer[];
    kind: string;
    kinds: Record<string, string>;
  };
  "drill/answer": Progress & { right: boolean; words: string };
  history: CareerPage | { careers: [] };
  "console/setup": ConsoleSetup;
  console: ConsoleFrame;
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
  keysHelp?: Section;
}
