import { common } from "../../common/text.js";
import { button } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { toast } from "../../ui/toast.js";
import { menu } from "../text.js";

/** @param {string} gameId */
export function shareButton(gameId) {
  return button([icon("upload"), menu.shareGame], () =>
    import("./share-dialog.js").then(
      ({ openShareDialog }) => openShareDialog(gameId),
      () => toast(common.unreachable),
    ),
  );
}
