"""Schemathesis tries every route. FUZZ_EXAMPLES and FUZZ_SEED make a longer or another run."""

import os
import subprocess
import sys

import pytest

from tests.service.small import Small

EXAMPLES = os.environ.get("FUZZ_EXAMPLES")
SEED = os.environ.get("FUZZ_SEED", "1")
# Real ids take the requests past "not found". What would end a section gets one of its own.
CONFIG = """
[parameters]
"path.tournament" = "{small.tournament}"
"path.section" = "{small.id}"

[[operations]]
include-name = ["DELETE /api/sections/{{section}}", "POST /api/sections/{{section}}/lock"]
parameters = {{ "path.section" = "{spare.id}" }}

[[operations]]
include-path-regex = "/rounds/|/players/"
parameters = {{ "path.section" = "{small.id}", "path.round" = 5, "path.player" = 6 }}
"""


@pytest.mark.timeout(0 if EXAMPLES else 300)
def test_no_request_gets_a_server_error(service, tmp_path):
    config = CONFIG.format(small=Small(service), spare=Small(service))
    (tmp_path / "schemathesis.toml").write_text(config)
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{service.url}/openapi.json"]
    command += ["--header", f"Authorization: Bearer {service.token}", "--seed", SEED]
    command += ["--checks", "not_a_server_error", "--max-examples", EXAMPLES or "3"]
    command += ["--phases", "coverage,fuzzing" if EXAMPLES else "fuzzing"]
    command += ["--generation-database", "none", "--suppress-health-check", "all"]
    command += ["--request-timeout", "60", "--continue-on-failure", "--no-shrink"]
    # A made-up address would have the service write to any folder, or call on any host.
    command += ["--exclude-name", "PUT /api/publishing"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    print(run.stdout, run.stderr)
    assert run.returncode == 0
    assert "Traceback" not in service.errors
