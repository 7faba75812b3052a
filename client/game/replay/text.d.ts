// Made from locales/en.json by `make generate`. The server makes text.js from that too.
import type { Message } from "../../common/messages.js";

export const replay: {
  title: string;
  titleOf: Message<{ mode: string | number }>;
  result: string;
  players: string;
  showBoardOf: Message<{ name: string | number }>;
  controls: string;
  position: string;
  speed: string;
  times: Message<{ speed: string | number }>;
  buttons: {
    play: string;
    pause: string;
    back: string;
    forward: string;
  };
  keysTitle: string;
  keys: {
    play: string;
    step: string;
    speed: string;
    mistake: string;
    odds: string;
    ends: string;
  };
  unavailable: string;
  seedCheck: {
    title: string;
    holds: {
      label: string;
      title: string;
      witnessed: string;
      reported: string;
    };
    broken: {
      label: string;
      title: string;
      witnessed: string;
      reported: string;
    };
    known: string;
    show: string;
    seed: string;
    hash: string;
    commitment: string;
  };
  secret: {
    label: string;
    title: string;
    detail: string;
  };
};
