// Made from locales/en.json by `make generate`. The server makes text.js from that too.
import type { Message } from "../../common/messages.js";

export const broadcast: {
  title: string;
  missing: string;
  reconnecting: string;
  toTournament: string;
  wholeTournament: string;
  toRoom: string;
  toProfile: string;
  toReplay: string;
  pause: string;
  resume: string;
  games: string;
  automatic: string;
  automaticHint: string;
  versus: Message<{ one: string | number; other: string | number }>;
  field: Message<{ count: number; name: string | number }>;
};

export const billing: {
  following: Message<{ name: string | number }>;
  lateRounds: {
    0: string;
    1: string;
    2: string;
  };
  round: Message<{ round: string | number }>;
  roundOf: Message<{ round: string | number; rounds: string | number }>;
  inTie: Message<{ games: string | number; number: string | number; round: string | number }>;
  extraInTie: Message<{ round: string | number }>;
  game: Message<{ number: string | number }>;
  gameOf: Message<{ games: string | number; number: string | number }>;
  arena: string;
  score: string;
  points: string;
  takesSeries: Message<{ name: string | number }>;
};

export const highlights: {
  label: string;
  spedUp: Message<{ speed: string | number }>;
  list: string;
  void: string;
  kinds: {
    lead: string;
    mistake: string;
    passed: string;
    slipped: string;
    resigned: string;
    cleared: string;
  };
  sentences: {
    lead: Message<{ name: string | number; rival: string | number }>;
    mistake: Message<{ name: string | number }>;
    refused: Message<{ name: string | number }>;
    passed: Message<{ name: string | number; rival: string | number }>;
    slipped: Message<{ name: string | number; rival: string | number }>;
    resigned: Message<{ name: string | number; rival: string | number }>;
    cleared: Message<{ name: string | number; time: string | number }>;
  };
};

export const interval: {
  startsIn: string;
  starting: string;
  days: Message<{ count: number }>;
  entered: Message<{ count: number }>;
  nobody: string;
  more: Message<{ count: number }>;
  nextGame: string;
  over: string;
  cancelled: string;
  unplayed: string;
  champion: Message<{ name: string | number }>;
  podium: string;
  offAir: string;
  offAirDetail: Message<{ name: string | number }>;
};

export const stream: {
  open: string;
  intro: string;
  address: string;
  copy: string;
  preview: string;
  transparent: {
    label: string;
  };
  dark: {
    label: string;
  };
  caster: {
    label: string;
    hint: string;
  };
  asStranger: string;
};
