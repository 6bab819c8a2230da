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
    "unused_name.js": "const unused = 1;\n",
    "unformatted.js": "export const one   = 1\n",
    "unformatted.css": "p {color:red}\n",
}


@pytest.fixture(scope="module", autouse=True)
def prettier():
    script = runpy.run_path(str(CHECK))
    failed, said = script["deno"]("cache", script["CONFIG"], script["PRETTIER"])
    if failed:
        missing(f"needs Prettier, which Deno fetches once from npm: {said}")


def check(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)
    return subprocess.run([sys.executable, CHECK, folder], capture_output=True, encoding="utf-8")


def test_each_slip_is_named(tmp_path):
    checked = check(tmp_path, SOUND | FAULTY)
    assert checked.returncode == 1
    assert [name for name in FAULTY if name not in checked.stdout] == []


def test_sound_scripts_need_no_annotations(tmp_path):
    done = check(tmp_path, SOUND)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_script_that_does_not_parse_fails(tmp_path):
    assert check(tmp_path, {"broken.js": "export const = ;\n"}).returncode == 1
