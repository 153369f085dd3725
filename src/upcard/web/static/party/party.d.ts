// The party pages' own types, for the type check. A screen reads only the half that is its own game's.

type Room = TableRoom & ConsoleRoom;
type You = TableGuest & ConsoleGuest;
type Hosting = TableHost & ConsoleHost;

/** `now` is the server's time. `room` and `you` are null until a name has been given. */
interface PartyUpdate extends Partial<Happenings> {
  now: number;
  room: Room;
  you: You;
  host: Hosting;
  claim?: OwnClaim;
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
