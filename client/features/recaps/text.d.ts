// Made from locales/en.json by `make generate`. The server makes text.js from that too.
import type { Message } from "../../common/messages.js";

export const recaps: {
  titleOf: Message<{ name: string | number }>;
  sealed: string;
  friends: string;
  group: string;
  missing: string;
  toTable: string;
  toBoard: string;
  ownReplay: string;
  refused: string;
  nobody: {
    title: string;
    detail: string;
  };
  alone: string;
  noMoments: string;
  start: string;
  story: string;
  moments: {
    flyingStart: Message<{ name: string | number }>;
    first: Message<{ name: string | number; time: string | number }>;
    lead: Message<{ name: string | number; other: string | number; time: string | number }>;
    afterMistake: Message<{ name: string | number; other: string | number; time: string | number }>;
    win: Message<{ name: string | number; time: string | number }>;
  };
  choose: {
    button: string;
    shown: Message<{ count: number; shown: string | number }>;
    search: string;
    count: Message<{ chosen: string | number; count: number }>;
    more: Message<{ count: number }>;
    none: string;
    notCleared: string;
    watch: string;
  };
};
