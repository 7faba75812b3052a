// Made from locales/en.json by `make generate`. The server makes text.js from that too.
import type { Message } from "../../common/messages.js";

export const share: {
  title: string;
  drawing: string;
  picture: string;
  save: string;
  embed: string;
  copy: string;
  copied: string;
  frameTitle: string;
};

export const embed: {
  open: Message<{ site: string | number }>;
  closed: string;
  heading: Message<{ board: string | number; mode: string | number }>;
};
