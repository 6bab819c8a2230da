import re

from tests.service.running import RunningCold


class Demo(RunningCold):
    def command(self):
        return ["demo", "--pace", "0.05"]


def test_the_demo_plays_itself_out_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with Demo(None) as demo:
        tournament = re.search(r"/display/(\w+)", demo.printed)[1]
        assert f"/watch/{tournament}" in demo.printed
        with demo.socket(f"/api/tournaments/{tournament}/live") as display:
            listed = display.next()
            for _ in (*listed["sections"], *listed["contests"]):
                assert display.until(state="locked")["awards"]
        assert list(tmp_path.glob("clinchboard-demo-*"))
    assert (len(listed["sections"]), len(listed["contests"])) == (4, 1)
    assert not list(tmp_path.glob("clinchboard-demo-*"))
