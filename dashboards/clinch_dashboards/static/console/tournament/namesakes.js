// Two sections may share a name, but nobody could then tell them apart, so the console asks first.

import { Confirm } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";

const plain = (name) => name.normalize().trim().replace(/\s+/g, " ").toLowerCase();

/** The section that has this name, other than the one with the id `own`. */
const namesake = (tournament, name, own) =>
  tournament.sections.find((each) => each.id !== own && plain(each.name) === plain(name));

/** Does `save()`: at once, or where the `name` is taken, once the director has agreed. */
export async function saveNamed({ tournament, name, own }, save) {
  const other = name && namesake(tournament, name, own);
  if (!other) return await save();
  return openDialog(Confirm, {
    title: `A second section named ${other.name}?`,
    text: "The two would look the same on the display, to clerks and at the payout desk.",
    action: "Use the same name",
    onConfirm: save,
  });
}
