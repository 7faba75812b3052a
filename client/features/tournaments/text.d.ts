// Made from locales/en.json by `make generate`. The server makes text.js from that too.
import type { Message } from "../../common/messages.js";

export const heats: {
  title: string;
  watchedTitle: string;
  here: Message<{ count: number; seats: string | number }>;
  startsAnyway: string;
  back: string;
  stay: string;
  returning: string;
  staying: string;
  rivalsAway: string;
  rivalAway: string;
};

export const creation: {
  title: string;
  needsAccount: {
    title: string;
    detail: string;
  };
  register: string;
  logIn: string;
  event: string;
  games: string;
  name: string;
  example: string;
  format: string;
  pitches: {
    arena: string;
    knockout: string;
    rounds: string;
  };
  preview: string;
  minutes: {
    label: string;
  };
  bestOf: {
    label: string;
    options: {
      1: string;
      3: string;
      5: string;
    };
  };
  rounds: {
    label: string;
  };
  elimination: {
    label: string;
    hint: string;
  };
  start: string;
  zone: Message<{ zone: string | number }>;
  slowClock: Message<{ count: number }>;
  fastClock: Message<{ count: number }>;
  maxPlayers: {
    label: string;
  };
  public: {
    label: string;
    hint: string;
  };
  changeTitle: string;
  missingSchedule: string;
  missingClub: string;
  audience: {
    label: string;
    anyone: string;
    members: Message<{ club: string | number }>;
  };
  repeat: {
    label: string;
    options: {
      once: string;
      weekly: string;
    };
  };
  weekdays: string;
  noWeekday: string;
  time: string;
  clubZone: Message<{ zone: string | number }>;
  otherZone: Message<{ here: string | number; there: string | number }>;
  keepsPlayers: string;
  submit: string;
  save: string;
};

export const entry: {
  label: string;
  join: string;
  leave: string;
  pause: string;
  resume: string;
  withdraw: string;
  toGame: string;
  confirmWithdrawal: {
    title: string;
    detail: string;
    verb: string;
  };
  open: string;
  full: string;
  closed: string;
  removed: string;
  entered: string;
  pairing: string;
  waiting: string;
  playing: string;
  paused: string;
  resumeSoon: string;
  voidGame: string;
  othersPaused: string;
  calledOff: {
    cancelled: string;
    unplayed: string;
  };
  out: string;
  over: string;
  held: string;
  heldAtTheEnd: string;
  placed: Message<{ players: string | number; rank: string | number }>;
  openToMembers: string;
  membersOnly: string;
  agree: string;
  toCast: string;
  stepDown: string;
  casting: string;
  hasCast: string;
  confirmStepDown: {
    title: string;
    detail: string;
    verb: string;
  };
};

export const organiser: {
  title: string;
  start: string;
  cancel: string;
  confirmCancel: {
    title: string;
    detail: string;
    verb: string;
  };
  moderator: string;
  removal: string;
  remove: Message<{ name: string | number }>;
  confirmRemoval: {
    title: Message<{ name: string | number }>;
    detail: string;
    verb: string;
  };
  changeSchedule: string;
  cancelOne: string;
  confirmCancelOne: {
    title: string;
    detail: string;
    verb: string;
  };
};

export const tournaments: {
  title: string;
  pitch: string;
  create: string;
  groups: {
    running: string;
    upcoming: string;
    called_off: string;
    finished: string;
  };
  empty: string;
  formats: {
    arena: string;
    knockout: string;
    rounds: string;
  };
  rules: {
    arena: string;
    knockout: string;
    rounds: string;
    elimination: string;
  };
  shape: {
    arena: Message<{ minutes: string | number }>;
    knockout: Message<{ count: number }>;
    rounds: Message<{ count: number }>;
    elimination: Message<{ count: number }>;
  };
  players: Message<{ count: number }>;
  places: Message<{ all: string | number; taken: string | number }>;
  byLink: string;
  winner: string;
  missing: string;
  offline: string;
  states: {
    scheduled: string;
    running: string;
    finished: string;
    cancelled: string;
    unplayed: string;
  };
  startsIn: string;
  timeLeft: string;
  waitingForPlayers: string;
  lastGames: string;
  days: Message<{ count: number }>;
  round: Message<{ round: string | number }>;
  lateRounds: {
    final: string;
    semiFinals: string;
    quarterFinals: string;
  };
  bracket: string;
  bye: string;
  undecided: string;
  seed: Message<{ seed: string | number }>;
  goesOn: string;
  disqualified: string;
  standings: string;
  entrants: string;
  nobody: string;
  columns: {
    rank: string;
    player: string;
    sheet: string;
    best: string;
    score: string;
  };
  wins: string;
  paused: string;
  withdrew: string;
  outIn: Message<{ round: string | number }>;
  outFor: {
    annulled: string;
    held: string;
  };
  streak: string;
  watch: Message<{ name: string | number }>;
  watchGame: string;
  outcomes: {
    win: string;
    draw: string;
    loss: string;
    absent: string;
    void: string;
    annulled: string;
    held: string;
  };
  mark: Message<{ count: number; outcome: string | number }>;
  podium: string;
  placeNames: {
    1: string;
    2: string;
    3: string;
  };
  trophies: string;
  about: string;
  facts: {
    start: string;
    board: string;
    players: string;
    organiser: string;
  };
  tieBreaks: {
    arena: string;
    knockout: string;
    rounds: string;
    elimination: string;
  };
  noShows: string;
  copyLink: string;
  projector: string;
  leaveProjector: string;
  scanToJoin: string;
  csv: string;
  recurring: string;
  broadcast: string;
};

export const times: {
  inZone: Message<{ time: string | number; zone: string | number }>;
  weekly: Message<{ days: readonly string[]; time: string | number; zone: string | number }>;
  daily: Message<{ time: string | number; zone: string | number }>;
  weekdays: {
    monday: string;
    tuesday: string;
    wednesday: string;
    thursday: string;
    friday: string;
    saturday: string;
    sunday: string;
  };
};

export const clubEvents: {
  coming: string;
  nothingComing: string;
  create: string;
  ownZone: Message<{ zone: string | number }>;
  recurring: string;
  nothingRecurs: string;
  addSchedule: string;
  next: Message<{ time: string | number }>;
  nextInOwnZone: Message<{ time: string | number }>;
  change: string;
  changeNamed: Message<{ title: string | number }>;
  stop: string;
  stopNamed: Message<{ title: string | number }>;
  confirmStop: {
    title: Message<{ title: string | number }>;
    detail: string;
    verb: string;
  };
  races: string;
  noRaces: string;
  addRace: string;
  past: string;
  nothingPast: string;
};

export const casters: {
  title: string;
  about: string;
  notice: Message<{ count: number; names: readonly string[] }>;
  lateNotice: Message<{ count: number; names: readonly string[] }>;
  yetToAgree: Message<{ count: number }>;
  appoint: string;
  appointDetail: string;
  appointVerb: string;
  who: string;
  dismiss: Message<{ name: string | number }>;
  confirmDismissal: Message<{ name: string | number }>;
  dismissDetail: string;
  dismissForGood: string;
  dismissVerb: string;
};

export const odds: {
  proved: string;
  forced: Message<{ percent: string | number }>;
  needless: Message<{ percent: string | number }>;
  mine: string;
  elsewhere: Message<{ percent: string | number }>;
  unknown: string;
};

export const projected: {
  gameOfTie: Message<{ game: string | number; round: string | number }>;
  places: Message<{ count: number; ranks: readonly string[] }>;
  part: Message<{ part: string | number; parts: string | number }>;
};
