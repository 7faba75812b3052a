// Made from locales/en.json by `make generate`. The server makes text.js from that too.
import type { Message } from "../../common/messages.js";

export const map: {
  title: string;
  legend: string;
  others: string;
  given: string;
  whyClosed: string;
  finished: string;
  secret: string;
  casting: string;
  turnOf: Message<{ name: string | number }>;
  showMap: string;
  showBoards: string;
};

export const watching: {
  players: string;
  more: Message<{ count: number }>;
  castBy: Message<{ names: readonly string[] }>;
  backToBoard: string;
  enlarge: string;
  broadcast: string;
  fullResult: string;
  pace: Message<{ rate: string | number }>;
  behind: Message<{ time: string | number }>;
  chance: Message<{ share: string | number }>;
  chances: string;
  leads: Message<{ name: string | number; time: string | number }>;
  level: string;
  underWay: string;
  starting: string;
  waiting: string;
  cleared: Message<{ name: string | number; time: string | number }>;
  tookLead: Message<{ name: string | number; time: string | number }>;
  aloneLeft: Message<{ name: string | number }>;
  leadChanged: Message<{ count: number }>;
  leadHeld: string;
};
