// Made from locales/en.json by `make generate`. The server makes text.js from that too.
import type { Message } from "../../common/messages.js";

export const challenges: {
  title: string;
  missing: string;
  invite: {
    title: string;
    detail: string;
    label: string;
    passOn: string;
    whoTried: string;
    aided: Message<{ aids: string | number }>;
  };
  spoiler: {
    title: string;
    detail: string;
    back: string;
    look: string;
  };
  sawBoard: string;
  own: {
    title: string;
    none: string;
    part: string;
    parts: {
      sent: string;
      played: string;
      waiting: string;
    };
    date: string;
    open: string;
  };
  challengesYou: Message<{ name: string | number }>;
  challengeOf: Message<{ name: string | number }>;
  yourChallenge: string;
  ghostOf: Message<{ name: string | number }>;
  you: string;
  toBeat: string;
  start: string;
  startDetail: string;
  onTrust: string;
  onTrustDetail: string;
  aids: {
    hints: string;
    known_board: string;
    saw_board: string;
    open_boards: string;
    casters: string;
    counter_examples: string;
  };
  hints: Message<{ count: number }>;
  aided: Message<{ aids: string | number }>;
  ghostAided: Message<{ aids: string | number }>;
  ghostHeld: string;
  aidedGhostOf: Message<{ name: string | number }>;
  heldGhostOf: Message<{ name: string | number }>;
  lead: {
    level: string;
    ahead: Message<{ count: number }>;
    behind: Message<{ count: number }>;
  };
  ghostDone: string;
  verdict: {
    won: Message<{ gap: string | number }>;
    lost: Message<{ gap: string | number }>;
    wonAided: Message<{ gap: string | number }>;
    lostToAided: Message<{ gap: string | number }>;
    lostToHeld: Message<{ gap: string | number }>;
    notCleared: string;
    pending: string;
    failed: string;
    held: string;
    unlisted: string;
    level: string;
    unfinished: string;
  };
  seconds: Message<{ time: string | number }>;
  compare: string;
  race: string;
  ownProgress: string;
  table: {
    title: string;
    challenger: string;
    result: string;
    gap: string;
    opened: Message<{ share: string | number }>;
    noFriends: string;
    aidedLast: string;
    alone: string;
  };
};
