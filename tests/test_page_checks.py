"""The pages have no build step, so only their lint stands between a slip and a blank screen."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from tests.needs import missing

CHECK = Path(__file__).parent.parent / ".ci/check_pages.py"

SOUND = {
    "parts.js": "const hidden = 1;\nexport const shown = hidden;\n",
    "untyped.js": 'export const find = () => document.querySelector("input.name").focus(1, 2);\n',
}
FAULTY = {
    "undefined_name.js": "export const total = () => nowhere + 1;\n",
    "misspelt_name.js": "export const total = (amount) => amount + amuont;\n",
    "undefined_component.js": "export const page = (html) => html`<${Missing} />`;\n",
    "undefined_shorthand.js": "export const body = () => ({ missing });\n",
    "name_from_node.js": "export const home = () => require(process.argv);\n",
    "name_from_deno.js": "export const home = () => Deno.cwd();\n",
    "missing_file.js": 'import { shown } from "./absent.js";\nexport const one = shown;\n',
    "missing_file_for_effect.js": 'import "./absent-too.js";\n',
    "missing_export.js": 'import { other } from "./parts.js";\nexport const one = other;\n',
    "misspelt_export.js": 'import { shwon } from "./parts.js";\nexport const one = shwon;\n',
    "private_export.js": 'import { hidden } from "./parts.js";\nexport const one = hidden;\n',
    "missing_default.js": 'import parts from "./parts.js";\nexport const one = parts;\n',
    "missing_reexport.js": 'export { other } from "./parts.js";\n',
    "missing_member.js": 'import * as parts from "./parts.js";\nexport const one = parts.other;\n',
    "vendor/too_new.js": "export const last = (list) => list.at(-1);\n",
    "unused_name.js": "const unused = 1;\n",
    "unformatted.js": "export const one   = 1\n",
    "unformatted.css": "p {color:red}\n",
}
TOO_NEW_SYNTAX = ["a?.b;", "a ?? b;", "a ||= b;", "class A { #b; }", "10_000;", "await a;"]
TOO_NEW_SCRIPT = [
    "/(?<=a)b/;",
    "list.at(-1);",
    "text.replaceAll(a, b);",
    "map.values().map(a);",
    "Object.hasOwn(a, b);",
    "new Intl.ListFormat();",
    "structuredClone(a);",
    "globalThis.structuredClone(a);",
    "AbortSignal.timeout(1);",
    "navigator.wakeLock;",
    "element.replaceChildren();",
    "element.focus({ preventScroll: true });",
    "addEventListener(a, b, { signal });",
    "new Intl.DateTimeFormat(a, { timeStyle: b });",
    "html`<dialog />`;",
]
TOO_NEW_STYLE = [
    "p { inset: 0 }",
    "p { aspect-ratio: 1 }",
    "p { padding-inline: 0 }",
    "p { user-select: none }",
    "p { overflow-x: clip }",
    "p { display: flex; gap: 1em }",
    "p { column-gap: 1em }",
    "p { display: flex; align-items: start }",
    "p { align-content: center }",
    "p { width: min(1em, 2vw) }",
    "p { --size: clamp(1em, 2vw, 3em) }",
    "p { color: color-mix(in srgb, red, blue) }",
    "p { height: 100dvh }",
    ":is(p, a) { top: 0 }",
    "p:has(a) { top: 0 }",
    "p:not(.a, .b) { top: 0 }",
    "p { & a { top: 0 } }",
    "p { a { top: 0 } }",
    "@container (min-width: 1em) { p { top: 0 } }",
    "@media (width < 1em) { p { top: 0 } }",
]
OLD_ENOUGH = {
    "old.js": "list.flatMap(a); store.use(); navigator.share(a); // optional: there is another way",
    "own.js": "const { structuredClone } = a; structuredClone(Object.values(a).map(b), a.at);",
    "old.css": "p { display: grid; gap: 1em; -webkit-user-select: none; user-select: none }",
    "static/console/new.js": "a?.at(-1);",
}


@pytest.fixture(scope="module", autouse=True)
def script():
    script = runpy.run_path(str(CHECK))
    tools = script["PRETTIER"], script["COMPATIBILITY"]
    failed, said = script["deno"]("cache", script["CONFIG"], *tools)
    if failed:
        missing(f"needs Prettier and MDN's data, which Deno fetches once from npm: {said}")
    return script


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return [folder / name for name in files]


def check(folder, files):
    write(folder, files)
    return subprocess.run([sys.executable, CHECK, folder], capture_output=True, encoding="utf-8")


def test_each_slip_is_named(tmp_path):
    checked = check(tmp_path, SOUND | FAULTY)
    assert checked.returncode == 1
    assert [name for name in FAULTY if str(Path(name)) not in checked.stdout] == []


def test_sound_scripts_need_no_annotations(tmp_path):
    done = check(tmp_path, SOUND)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_script_that_does_not_parse_fails(tmp_path):
    assert check(tmp_path, {"broken.js": "export const = ;\n"}).returncode == 1


def test_each_kind_of_thing_that_old_browsers_lack_is_named(tmp_path, script):
    too_new = {f"{n}.js": text for n, text in enumerate(TOO_NEW_SYNTAX + TOO_NEW_SCRIPT)}
    too_new |= {f"{n}.css": text for n, text in enumerate(TOO_NEW_STYLE)}
    too_new |= {"static/console/newer.js": "list.toSorted();", "too-old.js": "const a = 1;"}
    files = too_new | OLD_ENOUGH
    [said] = script["compatibility"](write(tmp_path, files))
    named = [text for name, text in files.items() if f"{tmp_path / name}:1: too new" in said]
    assert named == list(too_new.values()), said
