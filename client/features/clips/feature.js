/** A finished game as an animated picture, or embedded in another site. */

import { hooks } from "../../game/hooks.js";
import { shareButton } from "./share-button.js";

hooks.resultLinks.push(({ result }) => shareButton(result.game));
