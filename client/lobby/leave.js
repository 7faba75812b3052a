import { navigate } from "../router.js";
import { lobby } from "../text/lobby.js";
import { play } from "../text/play.js";
import { confirmFirst } from "../ui/dialog.js";
import { button } from "../ui/dom.js";

/** @param {import("../room/room.js").Room} room */
export function leaveButton(room) {
  const leave = () => {
    room.leave();
    navigate("/");
  };
  const words = { title: play.leaveQuestion, detail: play.leaveDetail, verb: lobby.leave };
  const wouldResign = () => room.game?.own?.state === "playing";
  return button(lobby.leave, () => (wouldResign() ? confirmFirst(words, leave) : leave()), "quiet");
}
