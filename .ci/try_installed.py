"""Install the project as a user would, outside the checkout, and see that its demo runs."""

import json
import re
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
fetch = build_opener(ProxyHandler({})).open


def see_the_demo(folder: Path) -> None:
    command = [folder / "venv/bin/clinchboard", "demo", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as demo:
        deadline = threading.Timer(60, demo.kill)
        deadline.start()
        try:
            found = (re.search(r"(http://\S+)/display/(\w+)", line) for line in demo.stdout)
            site, tournament = next(filter(None, found)).groups()
            for page in (f"/display/{tournament}", f"/watch/{tournament}", "/director"):
                for asset in re.findall(r'"(/static/[^"]+)"', fetch(site + page).read().decode()):
                    fetch(site + asset).read()
            live = json.load(fetch(f"{site}/api/tournaments/{tournament}/live"))
            assert any(message.get("banner") for message in live["messages"]), live
            export = fetch(f"{site}/api/tournaments/{tournament}/export?format=html").read()
            assert b"PARTIAL RESULTS" in export
        finally:
            deadline.cancel()
            demo.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def pip(*arguments: object) -> None:
            command = [folder / "venv/bin/pip", "--quiet", "--disable-pip-version-check"]
            subprocess.run([*command, *arguments], cwd=folder, check=True)

        subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
        pip("wheel", "--no-deps", ROOT)
        for source in (next(folder.glob("*.whl")), f"git+{ROOT.as_uri()}"):
            pip("install", "--no-compile", "--constraint", ROOT / "requirements.txt", source)
            see_the_demo(folder)
            pip("uninstall", "--yes", "clinchboard")
    print("The demo runs from a wheel and from a git URL.")


if __name__ == "__main__":
    main()
