// Written by scripts/page_types.py from the Python types. Do not edit it. No page loads it.

interface Absentee { name: string; bankroll: string; }
interface Advice { words: string; lines: Array<string>; bars: Array<Bar>; isMistake: boolean; }
interface Backup { name: string; base64: string; }
interface BackupWords { words: string; }
interface Bar { move: "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline"; value: number; share: number; isAdvised: boolean; }
interface BetCircle { min: number; max: number; suggested: number; steps: Record<string, number>; chips: Array<number>; }
interface CareerFigures { rounds: number; won: number; tied: number; lost: number; blackjacks: number; sideWagered: number; sideNet: number; net: number; }
interface CareerPage { careers: Record<string, string>; chosen: string; figures: CareerFigures; plot: Array<Point>; hands: Array<PastHand>; older: number | null; }
interface ChallengeResult { figures: Array<[string, string]>; verdict: string; mistake: string; costliest: number | null; share: Array<string>; link: string; command: string; }
interface ChosenTable { game: TableChoice; words: string; }
interface ConsoleFrame { revision: number; pixels: string; tones: Array<Tone>; isMoving: boolean; legend: Record<string, string>; advice: string; hasNotice: boolean; resetQuestion: string | null; words: string; }
interface ConsoleGuest { name: string; serial: number; place: number | null; words: string; offers: Array<Offer>; legend: Record<string, string>; }
interface ConsoleHost { link: string; qr: Array<string>; advice: Array<string>; unreachable: string | null; warning: string | null; games: Record<string, string>; claims: Array<ShownClaim>; pixels: string; legend: Record<string, string>; resetQuestion: string | null; }
interface ConsoleRoom { moment: number; guests: Array<PartyGuest>; clock: ShownClock; news: string; words: string; pixels: string; picture: string; holders: Array<string | null>; }
interface ConsoleSetup { palette: Array<string>; keys: Array<Record<string, string>>; guide: Array<[string, string]>; }
interface CountQuestion { number: number; prompt: string; cards: Array<string>; tray: ShownTray | null; hand: Matchup | null; offers: Array<Offer>; }
interface CountState { question: CountQuestion | null; isOpen: boolean; isBetweenSets: boolean; step: number; lead: string; mark: Mark | null; progress: string; record: string; plot: ScorePlot | null; warning: string | null; }
interface CountingSetup { drills: Record<string, ListedDrill>; paces: Array<number>; usualPace: number; mostAtATime: number; learner: string; plans: Array<ListedPlan>; grading: string; }
interface DrillCard { question: number; view: ShownTable; offers: Array<Offer>; words: string; kind: string; kinds: Record<string, string>; progress: DrillProgress; }
interface DrillGone { gone: string; }
interface DrillMark { isRight: boolean; words: string; progress: DrillProgress; }
interface DrillProgress { learner: string; score: string; grids: Array<Grid>; grades: Record<string, string>; warning: string | null; }
interface Empty {  }
interface Entry { number: number; title: string; result: string; isPassed: boolean; isNext: boolean; }
interface Feedback { text: string; isMistake: boolean; }
interface Figure { name: string; value: string; meaning: string; }
interface Findings { careers: Record<string, string>; chosen: string; heading: string; accuracy: string; net: number; parts: Array<[string, number]>; plans: Array<PlanFindings>; habits: Array<ShownHabit>; }
interface FinishedJob { answer: unknown; }
interface FirstGame { game: string; title: string; blurb: string; theme: string; }
interface Frame { view: ShownTable; text: string | null; pause: number; sound: "card" | "shuffle" | "chip" | "win" | "lose" | null; countLine: string | null; mayAnswer: boolean; }
interface GradedSeat { rules: TableRules; person: string; greeting: string; card: Array<[string, string]>; guide: Array<[string, string]>; countStep: number; }
interface Grading { score: string; feedback: Array<Feedback>; }
interface Grid { heading: string; title: string; upcards: Array<string>; rows: Array<GridRow>; }
interface GridCell { text: string; kind: string; words: string; }
interface GridRow { label: string; cells: Array<GridCell>; }
interface Happenings { frames: Array<PartFrame>; tones: Array<Tone>; }
interface KnownLearners { names: Array<string>; }
interface ListedDrill { title: string; blurb: string; isTurnedByHand: boolean; isPaced: boolean; }
interface ListedPlan { number: number; title: string; details: string; }
interface ListedSystem { key: string; name: string; summary: string; }
interface ListedTable { name: string; isNamed: boolean; }
interface Listing { headings: Array<string>; rows: Array<Array<string>>; }
interface Mark { isRight: boolean; text: string; }
interface MatchSetup { isUnderWay: boolean; isOver: boolean; players: Array<string>; fewest: number; most: number; rounds: number; about: string; }
interface Matchup { dealer: string; cards: Array<string>; }
interface Offer { action: "bet" | "side_bet" | "restake" | "play" | "hint" | "take_back" | "sit_out" | "join" | "leave" | "rename" | "answer" | "hands" | "deal" | "result"; label: string; key: string; move: "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline" | null; isMain: boolean; }
interface OpenedChallenge { code: string; player: string; rules: TableRules; about: string; isOver: boolean; }
interface OpenedDrill { session: string; about: Array<string>; tags: string; guide: Array<[string, string]>; state: CountState; }
interface OpenedPlan { plan: number; notes: Array<string>; }
interface Option { key: string; label: string; isMain: boolean; leads: string; }
interface OwnClaim { name: string | null; refusal: string | null; }
interface PartFrame { frame: Frame; places: Array<number>; }
interface PartyGuest { name: string; isSeated: boolean; isAwaited: boolean; isHere: boolean; }
interface PartySetup { game: string; isConsole: boolean; title: string; theme: string; line: Array<string>; legend: Array<string>; guide: Array<[string, string]>; sideBets: Array<ShownPayTable>; seats: number; stake: number; palette: Array<string>; doubleTapSeconds: number; }
interface PastHand { round: number; bet: number; hands: string; dealer: string; results: Array<string>; net: number; }
interface PayLine { name: string; words: string; odds: number; }
interface PlanFindings { heading: string; columns: Array<string>; rows: Array<Array<string>>; hourly: string; notes: Array<string>; drills: Record<string, string>; player: string; number: number; game: TableChoice; }
interface PlannedCount { count: string; frequency: number; edge: number; bet: number; }
interface Played { status: TableStatus; frames: Array<Frame>; notice: string; }
interface Point { played: number; chips: number; isNewStake: boolean; }
interface Progress { doing: string; share: number; }
interface RankedPlans { plans: Array<ShownPlan>; ranking: Listing; notes: Array<string>; }
interface Refused { status: TableStatus; error: string; }
interface Replay { title: string; legend: Array<string>; moments: Array<ShownMoment>; }
interface RuleField { key: string; label: string; meaning: string; group: string; choices: Array<boolean | number | string> | null; min: number; max: number; }
interface RulesForm { groups: Array<"Common rules" | "Doubles and splits" | "The deal" | "Variants" | "Side bets" | "Seats and limits">; keys: Array<RuleField>; labels: Record<string, string>; sideBets: Array<ShownPayTable>; defaultName: string; }
interface ScorePlot { series: Array<Series>; firstDay: string; lastDay: string; }
interface Scoreboard { standings: Array<ShownStanding>; progress: string; winners: string; }
interface SeatNote { title: string; text: string; net: number; }
interface Series { title: string; top: string; heights: Array<number>; words: Array<string>; }
interface Setup { presets: Record<string, string>; tables: Array<ListedTable>; systems: Record<string, string>; doubleTapSeconds: number; hasPlayed: boolean; }
interface ShownBand { label: string; ending: "goal" | "ahead" | "even" | "behind" | "ruined"; share: number; shareText: string; }
interface ShownBots { number: number; most: number; pace: "slow" | "usual" | "fast" | "instant"; paces: Array<"slow" | "usual" | "fast" | "instant">; isFixed: boolean; about: string; notice: string; }
interface ShownCard { code: string; tag: string; running: string; }
interface ShownChart { ev: number; basicEv: number; grids: Array<Grid>; legend: Record<string, string>; notes: Array<string>; }
interface ShownClaim { number: number; words: string; }
interface ShownClock { seconds: number; deadline: number | null; }
interface ShownExcerpt { grids: Array<Grid>; key: string; }
interface ShownHabit { situation: string; move: "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline"; advised: "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline"; times: number; cost: number; worstRound: number; }
interface ShownHand { cards: Array<string>; total: string; bet: number; free: number; stake: string; result: string; net: number; }
interface ShownMoment { view: ShownTable; text: string; advice: Advice | null; }
interface ShownPayTable { name: string; title: string; about: string; lines: Array<PayLine>; }
interface ShownPlan { name: string; heading: string; table: string; verdict: string; isSound: boolean; bankroll: number; bankrollNeeded: number | null; winPerHour: number; swingPerHour: number; hoursToSkill: number | null; figures: Array<Figure>; bets: Listing; counts: Array<PlannedCount>; howToCount: Array<string>; plays: Array<[string, string]>; howToRead: string; file: string; card: string; summary: string; typedBets: Array<TypedBet>; ladder: Array<ShownRung>; ladderHeadings: Array<string>; remedies: Array<ShownRemedy>; caveats: Array<string>; whatIf: WhatIf | null; }
interface ShownRemedy { words: string; label: string; field: string; text: string; }
interface ShownRung { cells: Array<string>; winPerHour: number; riskOfRuin: number; ask: string | null; }
interface ShownSeat { name: string; bankroll: string; isBot: boolean; nextBet: number | null; hands: Array<ShownHand>; sideBets: Array<ShownSideBet>; notes: Array<SeatNote>; }
interface ShownSheet { number: number; notice: string; learner: string; warning: string | null; heading: string; options: Array<Option>; rules: Array<string>; paragraphs: Array<[string, string]>; resultHeading: string; entries: Array<Entry>; excerpt: ShownExcerpt | null; view: ShownTable | null; remark: string; isMistake: boolean; prompt: string; isQuestion: boolean; figures: Array<Array<string>>; cards: Array<ShownCard>; tray: ShownTray | null; shownWords: string; step: number; reminder: string; help: Array<[string, string]>; }
interface ShownShoe { cardsLeft: number; size: number; }
interface ShownSideBet { title: string; bet: number; net: number; }
interface ShownStanding { place: number; name: string; chips: string; net: number; rounds: number; decisions: number; right: number; }
interface ShownTable { dealer: Array<string | null>; dealerTotal: string; seats: Array<ShownSeat>; inRound: boolean; turn: number | null; handIndex: number; moves: Array<"hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline">; shoe: ShownShoe | ShownTray; }
interface ShownTray { cards: number; capacity: number; words: string; }
interface Slider { name: string; label: string; stops: Array<string>; at: number; }
interface StartedJob { job: string; }
interface StarterPlan { plan: number | null; }
interface TableChoice { preset: string; changes: Record<string, boolean | number | string>; }
interface TableGuest { name: string; serial: number; place: number | null; words: string; offers: Array<Offer>; hint: Advice | null; bet: BetCircle | null; sideBets: Record<string, BetCircle> | null; }
interface TableHost { link: string; qr: Array<string>; advice: Array<string>; unreachable: string | null; warning: string | null; games: Record<string, string>; claims: Array<ShownClaim>; hints: boolean; bots: number; rounds: number; hasDealt: boolean; canPlayOn: boolean; isHeldUp: boolean; }
interface TablePrice { ev: number; classicEv: number; effects: Record<string, number>; sideBets: Record<string, number>; }
interface TableRoom { moment: number; guests: Array<PartyGuest>; clock: ShownClock; news: string; words: string; phase: "gathering" | "betting" | "playing" | "over"; view: ShownTable; progress: string; standings: Array<ShownStanding> | null; isMarking: boolean; }
interface TableRules { name: string; title: string; theme: string; line: Array<string>; legend: Array<string>; guide: Array<[string, string]>; different: string; values: Record<string, boolean | number | string | null>; idle: Array<string>; cutCards: number; penetration: string; sideBets: Array<ShownPayTable>; game: TableChoice; }
interface TableStatus { revision: number; table: string; view: ShownTable; question: string; countLine: string | null; progress: string; offers: Array<Offer>; bet: BetCircle; sideBets: Record<string, BetCircle>; away: Array<Absentee>; freeName: string | null; bots: ShownBots; grading: Grading | null; warning: string | null; }
interface Tone { hertz: number; seconds: number; }
interface TripReport { heading: string; setup: string; notes: Array<string>; figures: Array<[string, string]>; bandsTitle: string; bands: Array<ShownBand>; moral: string; }
interface TypedBet { count: number; label: string; bet: string; }
interface Welcome { games: Array<FirstGame>; pixels: string; palette: Array<string>; }
interface WhatIf { sliders: Array<Slider>; tallies: Array<string>; }

/** Each route's request and reply. */
interface Routes {
  "backup/check": [File, BackupWords];
  "backup/contents": [Nothing, BackupWords];
  "backup/make": [Nothing, Backup];
  "backup/restore": [File, BackupWords];
  "challenge/act": [{ attempt: { game: { preset?: string; changes?: Record<string, boolean | number | string>; }; code: string; player: string; isPractice?: boolean; }; revision: number; command: { action: "bet" | "deal" | "play" | "sit_out" | "restake" | "take_back" | "answer" | "hands" | "join" | "leave" | "rename" | "bots" | "bot_pace"; amount?: number | string; side?: Record<string, number | string>; text?: string; player?: string; pace?: "slow" | "usual" | "fast" | "instant"; }; }, Played | Refused];
  "challenge/open": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; code?: string | null; isPractice?: boolean; }, OpenedChallenge];
  "challenge/replay": [{ attempt: { game: { preset?: string; changes?: Record<string, boolean | number | string>; }; code: string; player: string; isPractice?: boolean; }; number: number; }, Replay];
  "challenge/result": [{ attempt: { game: { preset?: string; changes?: Record<string, boolean | number | string>; }; code: string; player: string; isPractice?: boolean; }; }, ChallengeResult];
  "challenge/status": [{ attempt: { game: { preset?: string; changes?: Record<string, boolean | number | string>; }; code: string; player: string; isPractice?: boolean; }; }, TableStatus];
  "counting/act": [{ plan: number; person: string; revision: number; command: { action: "bet" | "deal" | "play" | "sit_out" | "restake" | "take_back" | "answer" | "hands" | "join" | "leave" | "rename" | "bots" | "bot_pace"; amount?: number | string; side?: Record<string, number | string>; text?: string; player?: string; pace?: "slow" | "usual" | "fast" | "instant"; }; }, Played | Refused];
  "counting/answer": [{ session: string; question: number; answer: string; }, CountState | DrillGone];
  "counting/ask": [{ session: string; }, CountState | DrillGone];
  "counting/dealt": [{ session: string; }, Nothing];
  "counting/hint": [{ plan: number; person: string; revision: number; }, Advice];
  "counting/open": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; drill: "countdown" | "counting" | "tray" | "true-count" | "indices"; count: string; plan?: number | null; sideCount?: string; }, OpenedDrill];
  "counting/setup": [Nothing, CountingSetup];
  "counting/sit": [{ plan: number; }, GradedSeat];
  "counting/status": [{ plan: number; person: string; }, TableStatus];
  "course/answer": [{ question: number; move: "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline"; }, DrillMark];
  "course/card": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; kind?: string; reopen?: boolean; }, DrillCard];
  "course/chart": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; }, ShownChart];
  "course/learner": [{ name?: string | null; }, KnownLearners];
  "course/practise": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; count: string; drill: string; }, StarterPlan];
  "course/sit": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; }, Nothing];
  "course/step": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; count?: string | null; sheet?: number; key?: string; typed?: string | null; lesson?: number | null; }, ShownSheet];
  "course/why": [{ question: number; move: "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline"; }, Advice];
  "history/page": [{ id?: string; table?: string; before?: number | null; }, CareerPage | Empty];
  "job": [{ job: string; }, Progress | FinishedJob];
  "job/cancel": [{ job: string; }, Nothing];
  "match/act": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; revision: number; command: { action: "bet" | "deal" | "play" | "sit_out" | "restake" | "take_back" | "answer" | "hands" | "join" | "leave" | "rename" | "bots" | "bot_pace"; amount?: number | string; side?: Record<string, number | string>; text?: string; player?: string; pace?: "slow" | "usual" | "fast" | "instant"; }; }, Played | Refused];
  "match/hint": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; revision: number; }, Advice];
  "match/scoreboard": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; }, Scoreboard];
  "match/setup": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; }, MatchSetup];
  "match/start": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; players: Array<string>; rounds: string; }, Nothing];
  "match/status": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; }, TableStatus];
  "plans/make": [{ typed: Record<string, string>; game?: { preset?: string; changes?: Record<string, boolean | number | string>; }; }, StartedJob];
  "plans/open": [File, OpenedPlan];
  "plans/refit": [{ file: string; tally: string; typed: Record<string, string>; bets: Record<string, string>; isWhole: boolean; }, ShownPlan];
  "plans/remove": [{ plan: number; }, Empty];
  "review/findings": [{ id?: string; table?: string; standard?: "chart" | "cards"; }, Findings | Empty];
  "review/round": [{ number: number; standard?: "chart" | "cards"; }, Replay];
  "table/act": [{ revision: number; command: { action: "bet" | "deal" | "play" | "sit_out" | "restake" | "take_back" | "answer" | "hands" | "join" | "leave" | "rename" | "bots" | "bot_pace"; amount?: number | string; side?: Record<string, number | string>; text?: string; player?: string; pace?: "slow" | "usual" | "fast" | "instant"; }; game?: { preset?: string; changes?: Record<string, boolean | number | string>; }; coach?: { mode?: "off" | "request" | "mistakes"; standard?: "chart" | "cards"; system?: string; }; }, Played | Refused];
  "table/edge": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; }, TablePrice];
  "table/forget": [{ name: string; }, ChosenTable];
  "table/form": [Nothing, RulesForm];
  "table/help": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; }, Array<[string, string]>];
  "table/hint": [{ revision: number; game?: { preset?: string; changes?: Record<string, boolean | number | string>; }; coach?: { mode?: "off" | "request" | "mistakes"; standard?: "chart" | "cards"; system?: string; }; }, Advice];
  "table/remarks": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; coach: { mode?: "off" | "request" | "mistakes"; standard?: "chart" | "cards"; system?: string; }; }, Array<Advice>];
  "table/rules": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; }, TableRules];
  "table/save": [{ game: { preset?: string; changes?: Record<string, boolean | number | string>; }; name?: string; }, ChosenTable];
  "table/setup": [Nothing, Setup];
  "table/status": [{ game?: { preset?: string; changes?: Record<string, boolean | number | string>; }; coach?: { mode?: "off" | "request" | "mistakes"; standard?: "chart" | "cards"; system?: string; }; }, TableStatus];
  "trips/play": [{ typed: Record<string, string>; game?: { preset?: string; changes?: Record<string, boolean | number | string>; }; plan?: string | null; }, StartedJob];
  "trips/systems": [Nothing, Array<ListedSystem>];
  "videocart/setup": [Nothing, ConsoleSetup];
  "videocart/tick": [{ input?: string | null; revision?: number; }, ConsoleFrame];
  "welcome/games": [Nothing, Welcome];
}
