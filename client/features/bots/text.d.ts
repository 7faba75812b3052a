// Made from locales/en.json by `make generate`. The server makes text.js from that too.
import type { Message } from "../../common/messages.js";

export const bots: {
  add: string;
  addShort: string;
  strengths: {
    easy: string;
    medium: string;
    hard: string;
    master: string;
  };
  offer: string;
  play: string;
  unrated: string;
  pitch: string;
  level: string;
  choose: string;
  manners: {
    easy: string;
    medium: string;
    hard: string;
    master: string;
  };
  noSuchStrength: {
    title: string;
    detail: string;
  };
};
