// Forms and buttons that write. The service does the checking; its objection stands by the field.

import { Button, Field } from "../../shared/controls.js";
import { capitalised } from "../../shared/format.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../../shared/view.js";
import { Dialog } from "./dialog.js";
import { closeDialog, toast } from "./overlays.js";
import { Failure, sentenceOf, useTask } from "./service.js";

/** A problem's message without the name of the field, for showing beside that field. */
export const causeOf = ({ message, body }) => capitalised(body.cause ?? message);

/** To throw from a form's `save`: it stands by the field `name`, as the service's would. */
const objection = (name, cause) => Object.assign(new Error(cause), { body: { place: name } });

/** Binds controls to `values`: spread `field(name)` on a Field and `check(name)` on a Check. */
export const bindings = (values, set, errorAt = () => null) => ({
  values,
  set,
  field: (name) => ({
    value: values[name] ?? "",
    error: errorAt(name),
    autocomplete: "off",
    "data-field": name,
    onInput: (event) => set({ [name]: event.target.value }),
  }),
  check: (name) => ({
    checked: Boolean(values[name]),
    onChange: (event) => set({ [name]: event.target.checked }),
  }),
});

/** What was typed, trimmed, with null for each blank. */
export const typed = (values) =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      typeof value === "string" ? value.trim() || null : value,
    ]),
  );

/** Those `values` that differ from what was `saved`, so that others' changes are left alone. */
export const changedFrom = (saved, values) =>
  Object.fromEntries(
    Object.entries(values).filter(
      ([name, value]) => String(value ?? "") !== String(saved[name] ?? ""),
    ),
  );

/** The bindings of a form that calls `save(typed values)`. Name values as the service does. */
export function useForm(initial, save) {
  const [values, setValues] = useState(initial);
  // What is stored can change under an open form, which must not then put the old values back.
  useLayoutEffect(() => setValues(initial), [JSON.stringify(initial)]);
  const { run, busy, problem } = useTask();
  const faulty = problem?.body?.place?.match(/(\w+)(\[\d+\])?$/)?.[1];
  const set = (changes) => setValues((before) => ({ ...before, ...changes }));
  return {
    ...bindings(values, set, (name) => name === faulty && causeOf(problem)),
    busy,
    problem,
    unplaced: faulty in values ? null : problem,
    /** `blank` names a field that is required and is not filled in. */
    submit: (blank) =>
      run(() => {
        if (blank) throw objection(blank, "This should not be blank.");
        return save(typed(values));
      }),
  };
}

/** The fields of `form`, with a button named `action` and any `others` beside it. */
export function Form({ form, action, kind = "primary", disabled, others, children, ...rest }) {
  const element = useRef(null);
  useEffect(() => element.current.querySelector("[aria-invalid=true]")?.focus(), [form.problem]);
  function submit(event) {
    event.preventDefault();
    // The browser takes spaces for an answer, and the service takes a blank for "no change".
    const required = [...element.current.querySelectorAll("[required]:enabled")];
    form.submit(required.find(({ value }) => !value.trim())?.dataset.field);
  }
  return html`
    <form ref=${element} class="stack" onSubmit=${submit} ...${rest}>
      ${children}
      <div class="form-actions stack tight">
        <${Failure} problem=${form.unplaced} />
        <div class="row">
          <${Button} type="submit" kind=${kind} busy=${form.busy} disabled=${disabled}>${action}<//>
          ${others}
        </div>
      </div>
    </form>
  `;
}

export const Modal = (props) => html`<${Dialog} onClose=${closeDialog} ...${props} />`;

/** As useForm, for a FormDialog: it closes once saved. */
export const useDialogForm = (initial, save) =>
  useForm(initial, async (values) => {
    await save(values);
    closeDialog();
  });

export const FormDialog = ({ title, wide, ...form }) =>
  html`<${Modal} title=${title} wide=${wide}><${Form} ...${form} /><//>`;

/** For a dialog's `others`: the button that closes it with nothing saved. */
export const leaveDialog = (label = "Cancel") =>
  html`<${Button} kind="quiet" onClick=${closeDialog}>${label}<//>`;

export const Reason = ({ form, hint = "It is kept in the history.", ...rest }) =>
  html`<${Field}
    label="Reason"
    hint=${hint}
    required
    maxlength="500"
    ...${form.field("reason")}
    ...${rest}
  />`;

/** A dialog that asks before `onConfirm(body)`; `withReason` makes that body `{reason}`. */
export function Confirm({ title, text, action, withReason, onConfirm }) {
  const form = useDialogForm({ reason: "" }, onConfirm);
  return html`
    <${FormDialog}
      title=${title}
      form=${form}
      action=${action}
      kind="danger"
      others=${leaveDialog()}
    >
      <p>${text}</p>
      ${withReason && html`<${Reason} form=${form} />`}
    <//>
  `;
}

/** A Field that offers `options`, as `[value, label]` pairs or as an object of labels. */
export const Select = ({ options, ...rest }) => html`
  <${Field} as="select" ...${rest}>
    ${(Array.isArray(options) ? options : Object.entries(options)).map(
      ([value, label]) => html`<option key=${value} value=${value}>${label}</option>`,
    )}
  <//>
`;

export const Amount = (props) => html`<${Field} inputmode="decimal" ...${props} />`;
export const Whole = (props) => html`<${Field} inputmode="numeric" ...${props} />`;

/** A button that does `work` at once, and says so if that fails. */
export function Action({ work, ...rest }) {
  const { run, busy } = useTask();
  async function attempt() {
    try {
      await work();
    } catch (problem) {
      toast(sentenceOf(problem), "danger");
    }
  }
  return html`<${Button} busy=${busy} onClick=${() => run(attempt)} ...${rest} />`;
}

/** A button that is only an icon; with `work` it is an Action. */
export const IconButton = ({ label, ...rest }) =>
  html`<${rest.work ? Action : Button}
    kind="quiet small"
    aria-label=${label}
    title=${label}
    ...${rest}
  />`;
