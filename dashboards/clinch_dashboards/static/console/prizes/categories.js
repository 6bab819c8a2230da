// Adding prize lists, from the usual kinds or from a typed bound.

import { Button, Field } from "../../shared/controls.js";
import { html, useState } from "../../shared/view.js";
import { FormDialog, Whole, typed, useDialogForm } from "../kit/forms.js";

export const PLACE = { name: "Place" };

const PLUS_SCORE = { name: "Plus score", on_scores: [""] };

const MEDALS = { name: "Medals", everyone: "Medal" };

/** The list with the scores above one half filled in, where the `perfect` score is known. */
function withScores(list, perfect) {
  if (!perfect) return list;
  if (list === MEDALS) return { ...list, min_score: (perfect + 1) / 2 };
  if (list !== PLUS_SCORE) return list;
  return { ...list, on_scores: Array.from({ length: perfect }, (_, step) => perfect - step / 2) };
}

const under = (rating) => ({ name: `U${rating}`, max_rating: rating - 1 });
const band = (name, bottom) => ({ name, min_rating: bottom, max_rating: bottom + 199 });

const grade = (year) => ({ name: `Grade ${year}`, min_grade: year, max_grade: year });

const PRESETS = {
  "Open to all": [PLACE],
  "Under a rating": [2400, 2200, 2000, 1800, 1600, 1400, 1200, 1000].map(under),
  "Rating classes": [
    { name: "Master", min_rating: 2200 },
    band("Expert", 2000),
    ...["A", "B", "C", "D"].map((letter, step) => band(`Class ${letter}`, 1800 - 200 * step)),
    { name: "Class E", max_rating: 1199 },
    { name: "Unrated", unrated: "only" },
  ],
  "School grades": ["K", ...Array.from({ length: 12 }, (_, index) => index + 1)].map(grade),
  "Age and category": [
    { name: "Junior", max_age: 17 },
    { name: "Senior", min_age: 50 },
    { name: "Women", tag: "women" },
  ],
  "For all who win no trophy": [MEDALS, { name: "Ribbons", everyone: "Ribbon" }],
  "On top of other prizes": [
    PLUS_SCORE,
    { name: "Upset", upset: "best" },
    { name: "Best game", special: true },
  ],
};

function grades(text) {
  const [bottom, top] = text.toUpperCase().split(/ ?- ?/);
  return { name: `Grades ${bottom}-${top}`, min_grade: bottom, max_grade: top };
}

/** Each makes a list from what is typed into it: its label, control, pattern, maker and example. */
const TYPED = [
  ["Under rating", Whole, "\\d+", (text) => under(Number(text))],
  ["Under age", Whole, "\\d+", (text) => ({ name: `Under ${text}`, max_age: text - 1 })],
  ["Grades", Field, "([Kk]|\\d+) ?- ?\\d+", grades, "K-3"],
  ["Tag", Field, null, (text) => ({ name: text, tag: text })],
];

/** Offers the lists whose names are not `taken`, and gives those chosen to `onAdd`. */
export function AddLists({ taken, perfect, onAdd }) {
  const [chosen, setChosen] = useState([]);
  const form = useDialogForm({}, () => onAdd(lists.map((list) => withScores(list, perfect))));
  const toggle = (list) =>
    setChosen(chosen.includes(list) ? chosen.filter((each) => each !== list) : [...chosen, list]);
  const texts = typed(form.values);
  const lists = [
    ...Object.values(PRESETS)
      .flat()
      .filter((list) => chosen.includes(list)),
    ...TYPED.filter(([label]) => texts[label]).map(([label, , , make]) => make(texts[label])),
  ];
  const chip = (list) => html`
    <${Button}
      kind="small"
      disabled=${taken.includes(list.name)}
      aria-pressed=${chosen.includes(list)}
      onClick=${() => toggle(list)}
    >
      ${list.name}
    <//>
  `;
  return html`
    <${FormDialog}
      wide
      title="Add prize lists"
      form=${form}
      action=${lists.length > 1 ? `Add ${lists.length} lists` : "Add the list"}
      disabled=${lists.length === 0}
    >
      <p class="soft small" tabindex="-1" autofocus>Names and ranges can be changed afterwards.</p>
      ${Object.entries(PRESETS).map(
        ([title, presets]) => html`
          <fieldset class="stack tight">
            <legend>${title}</legend>
            <div class="row chips">${presets.map(chip)}</div>
          </fieldset>
        `,
      )}
      <div class="fields">
        ${TYPED.map(
          ([label, Control, pattern, , example]) =>
            html`<${Control}
              label=${label}
              pattern=${pattern}
              placeholder=${example}
              ...${form.field(label)}
            />`,
        )}
      </div>
    <//>
  `;
}
