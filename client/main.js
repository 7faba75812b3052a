import "./preferences.js";
import { startRouter } from "./router.js";
import { ROUTES } from "./routes.js";
import { fillHeader } from "./ui/header.js";

fillHeader(/** @type {HTMLElement} */ (document.querySelector(".site-header")));
startRouter(/** @type {HTMLElement} */ (document.querySelector("main")), ROUTES);
