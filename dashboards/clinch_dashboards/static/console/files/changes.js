// What a file would change in a live section, and the questions that it raises.

import { Check, Choices, Notice, useShowMore } from "../../shared/controls.js";
import { count } from "../../shared/format.js";
import { html } from "../../shared/view.js";

const YES_OR_NO = [
  { value: true, label: "Yes" },
  { value: false, label: "No, add them" },
];

/** Either answer changes the section, so it cannot be left unticked like the others. */
export const needsAnAnswer = ({ kind }) => kind === "same_person";

/** The questions that have come up since the director last did anything here. */
export const lateQuestions = ({ questions, seen, answers }) =>
  questions.filter(({ key }) => !seen.includes(key) && !(key in answers));

const Identity = ({ text, answer, onAnswer }) => html`
  <div class="questions stack tight">
    <p>${text}</p>
    <${Choices}
      kind="small"
      label=${text}
      options=${YES_OR_NO}
      value=${answer}
      onChange=${onAnswer}
    />
  </div>
`;

export function Changes({ choice, onChange }) {
  const { changes, questions, answers } = choice;
  const [shown, more] = useShowMore(changes, 12);
  const answer = (key, yes) => onChange({ answers: { ...answers, [key]: yes } });
  const toTick = questions.filter((question) => !needsAnAnswer(question));
  return html`
    ${
      lateQuestions(choice).length > 0 &&
      html`<${Notice} tone="warning">
        Something entered since you opened this preview disagrees with the file.
      <//>`
    }
    ${questions
      .filter(needsAnAnswer)
      .map(
        ({ key, text }) =>
          html`<${Identity}
            key=${key}
            text=${text}
            answer=${answers[key]}
            onAnswer=${(yes) => answer(key, yes)}
          />`,
      )}
    ${
      toTick.length > 0 &&
      html`<fieldset class="questions stack tight">
        <legend>Tick what you agree to. The rest stays as it is here.</legend>
        ${toTick.map(
          ({ key, text }) =>
            html`<${Check}
              key=${key}
              label=${text}
              checked=${answers[key] === true}
              onChange=${(event) => answer(key, event.target.checked || null)}
            />`,
        )}
      </fieldset>`
    }
    <h3>
      ${changes.length > 0 ? count(changes.length, "change") : "Nothing else is new in this file."}
    </h3>
    <ul class="bullets small">
      ${shown.map((change) => html`<li>${change}</li>`)}
    </ul>
    ${more}
  `;
}
