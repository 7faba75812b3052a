// Made from locales/en.json by `make generate`. The server makes text.js from that too.
import type { Message } from "../../common/messages.js";

export const boardChoice: {
  kind: {
    label: string;
    options: {
      classic: string;
      variant: string;
    };
  };
  variant: string;
  side: string;
  noGuess: {
    label: string;
    hint: string;
  };
  onMine: {
    label: string;
    options: {
      freeze: string;
      out: string;
    };
  };
};
