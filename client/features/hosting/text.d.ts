// Made from locales/en.json by `make generate`. The server makes text.js from that too.
import type { Message } from "../../common/messages.js";

export const about: {
  title: string;
  open: string;
  inviteOnly: string;
  unwritten: string;
  edit: string;
  editDetail: string;
  label: string;
  players: string;
  games: string;
  online: string;
  since: string;
  runBy: string;
  host: string;
  software: Message<{ version: string | number }>;
  softwareDetail: string;
  reference: string;
};

export const gate: {
  closedDetail: string;
  clubLink: string;
  invitation: string;
  paste: string;
  invited: Message<{ name: string | number }>;
  invitedDetail: string;
  join: string;
  haveAccount: string;
  logIn: string;
  needsCookie: string;
  banned: string;
};

export const host: {
  title: string;
  members: string;
  invitations: string;
  moderation: string;
  refused: string;
  forModerators: string;
};

export const members: {
  title: string;
  count: Message<{ count: number }>;
  search: string;
  searchLabel: string;
  player: string;
  joined: string;
  games: string;
  lastPlayed: string;
  manage: string;
  manageNamed: Message<{ name: string | number }>;
  moderator: string;
  banned: string;
  cameBy: Message<{ invitation: string | number }>;
  nobody: string;
  nobodyDetail: Message<{ sought: string | number }>;
  lockedOut: Message<{ command: string | number }>;
};

export const invitations: {
  detail: string;
  openServer: string;
  make: string;
  makeDetail: string;
  label: string;
  people: string;
  days: string;
  leadsTo: string;
  leadsToHint: string;
  makeVerb: string;
  madeTitle: string;
  madeDetail: string;
  onlyLocal: string;
  copy: string;
  done: string;
  none: string;
  noneDetail: string;
  used: Message<{ most: number; uses: number }>;
  usedUntil: Message<{ moment: string | number; most: number; uses: number }>;
  states: {
    revoked: string;
    used_up: string;
    expired: string;
  };
  revoke: string;
  revokeTitle: string;
  revokeDetail: string;
  revoked: string;
};
