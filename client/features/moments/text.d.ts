// Made from locales/en.json by `make generate`. The server makes text.js from that too.
import type { Message } from "../../common/messages.js";

export const moments: {
  win: string;
  margin: Message<{ time: string | number }>;
  series: string;
  score: Message<{ others: string | number; wins: string | number }>;
  best: string;
  bestDetail: Message<{ level: string | number; time: string | number }>;
};
