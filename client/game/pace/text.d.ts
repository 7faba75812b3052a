// Made from locales/en.json by `make generate`. The server makes text.js from that too.
import type { Message } from "../../common/messages.js";

export const pace: {
  ahead: Message<{ gap: string | number }>;
  behind: Message<{ gap: string | number }>;
  level: string;
  youLead: string;
  takesLead: string;
};
