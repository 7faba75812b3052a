// Made from locales/en.json by `make generate`. The server makes text.js from that too.
import type { Message } from "../../common/messages.js";

export const challenges: {
  title: string;
  send: string;
  region: string;
  sent: Message<{ name: string | number }>;
  from: Message<{ name: string | number }>;
  declined: Message<{ name: string | number }>;
  roomStays: string;
};

export const friends: {
  title: string;
  pitch: string;
  yours: string;
  onlineCount: Message<{ all: string | number; count: number }>;
  empty: {
    title: string;
    detail: string;
  };
  statuses: {
    playing: string;
    online: string;
    offline: string;
  };
  offline: string;
  requests: string;
  wantsToBeFriends: string;
  awaitsAnswer: string;
  add: string;
  addField: string;
  addVerb: string;
  friendships: {
    asked: Message<{ name: string | number }>;
    friends: Message<{ name: string | number }>;
    none: Message<{ name: string | number }>;
  };
  ignorings: {
    muted: Message<{ name: string | number }>;
    blocked: Message<{ name: string | number }>;
    none: Message<{ name: string | number }>;
  };
  copyOwnLink: string;
  hide: {
    label: string;
    hint: string;
  };
  ignored: string;
  muted: string;
  blocked: string;
  options: Message<{ name: string | number }>;
  verbs: {
    add: string;
    accept: string;
    acceptRequest: string;
    decline: string;
    withdraw: string;
    withdrawRequest: string;
    remove: string;
    challenge: string;
    watch: string;
    follow: string;
    mute: string;
    unmute: string;
    block: string;
    unblock: string;
    report: string;
    reportLine: string;
  };
  hints: {
    mute: string;
    block: string;
  };
  onlyFriends: string;
};
