/** The fields of a club, for making one and for changing it. */

import { el } from "../../ui/dom.js";
import { inlineField } from "../../ui/fields.js";
import { textField } from "../../ui/form.js";
import { clubFields as text } from "./text.js";

/** A browser that hides its zone calls it unknown. */
export function ownZone() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return zone && zone !== "Etc/Unknown" ? zone : "UTC";
}

/** @param {{ name: string, zone: string, public: boolean }} club */
export function clubFields(club) {
  const typing = { autocomplete: "off", autocapitalize: "sentences", dir: "auto" };
  const name = textField(text.name, { name: "name", value: club.name, ...typing });
  const zones = [...new Set([club.zone, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  const options = zones.map((zone) =>
    el("option", { value: zone, selected: zone === club.zone }, zone.replaceAll("_", " ")),
  );
  const zone = el(
    "label",
    { class: "field" },
    el("span", {}, text.zone.label),
    el("select", { class: "input", name: "zone" }, ...options),
    el("small", {}, text.zone.hint),
  );
  const kind = { type: "checkbox", role: "switch", class: "switch" };
  const isPublic = el("input", { ...kind, name: "public", checked: club.public });
  return [name, zone, inlineField(text.public, isPublic)];
}
