// Made from locales/en.json by `make generate`. The server makes text.js from that too.
import type { Message } from "../../common/messages.js";

export const clubs: {
  missing: string;
  yours: string;
  invite: string;
  pages: string;
  tabs: {
    today: string;
    league: string;
    events: string;
    members: string;
    posts: string;
    settings: string;
  };
  roles: {
    owner: string;
    admin: string;
  };
  privateFacts: Message<{ count: number }>;
  publicFacts: Message<{ count: number }>;
};

export const membersOnly: {
  detail: Message<{ refusal: string | number }>;
  logIn: string;
};

export const clubList: {
  title: string;
  empty: {
    title: string;
    detail: string;
  };
  make: string;
  create: string;
  accountNeeded: string;
  register: string;
  logIn: string;
  join: string;
  link: string;
  open: string;
};

export const clubFields: {
  name: string;
  zone: {
    label: string;
    hint: string;
  };
  public: {
    label: string;
    hint: string;
  };
};

export const clubLink: {
  title: string;
  detail: string;
  forPlayers: string;
  forNewcomers: string;
  label: string;
  copy: string;
  qrCode: string;
  lasts: string;
  expires: Message<{ moment: string | number }>;
  expired: string;
  inviteOnly: string;
  local: string;
};

export const joining: {
  refused: string;
  invited: string;
  about: Message<{ count: number }>;
  as: Message<{ name: string | number }>;
  join: string;
  noAccount: Message<{ logIn: string | number }>;
  logIn: string;
};

export const clubMembers: {
  online: string;
  since: Message<{ day: string | number }>;
  options: Message<{ name: string | number }>;
  leave: string;
  confirmLeaving: {
    title: string;
    detail: string;
    verb: string;
  };
};

export const memberSteps: {
  promote: {
    label: string;
    detail: string;
  };
  demote: {
    label: string;
    detail: string;
  };
  handOver: {
    label: string;
    detail: string;
  };
  remove: {
    label: string;
    detail: string;
  };
  confirmHandOver: Message<{ name: string | number }>;
  confirmRemoval: Message<{ name: string | number }>;
};

export const clubSettings: {
  about: string;
  saved: string;
  replace: {
    title: string;
    detail: string;
    verb: string;
    lifetime: {
      label: string;
      options: {
        1: string;
        7: string;
        never: string;
      };
    };
    done: string;
  };
  removed: {
    title: string;
    detail: string;
    allow: string;
    allowed: Message<{ name: string | number }>;
  };
  handOver: Message<{ members: string | number }>;
  membersPage: string;
  deletion: {
    title: string;
    question: string;
    detail: string;
    confirm: Message<{ name: string | number }>;
    verb: string;
    done: string;
  };
};

export const clubFilter: {
  label: string;
  everyone: string;
  hidden: string;
  empty: string;
};
