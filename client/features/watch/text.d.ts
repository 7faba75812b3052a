// Made from locales/en.json by `make generate`. The server makes text.js from that too.
import type { Message } from "../../common/messages.js";

export const stage: {
  label: string;
  live: string;
  replay: string;
  best: string;
  recent: string;
  finalOf: Message<{ title: string | number }>;
  open: string;
  openRoom: string;
  openReplay: string;
  empty: {
    title: string;
    detail: string;
  };
  offline: {
    title: string;
    detail: string;
  };
};

export const watch: {
  title: string;
  pitch: string;
  rooms: string;
  games: string;
  noRooms: string;
  noGames: string;
  makeRoom: string;
  quickMatch: string;
  join: string;
  watch: string;
  others: Message<{ count: number }>;
  versus: string;
  offline: string;
};
