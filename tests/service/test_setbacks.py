from tests.service.small import Small


def test_ordinary_results_are_no_setback(small):
    for board in (1, 2, 3):
        small.enter(board, "1/2-1/2")
        assert small.get("/review")["setbacks"] == []


def test_the_director_is_told_whose_clinch_a_correction_undid_and_why(small):
    small.enter(1, "1-0")
    assert small.cash() == {1: "200.00"}
    small.correct(1, "1-0", "0-1")
    small.enter(3, "1-0")
    (setback,) = small.get("/review")["setbacks"]
    assert setback["text"].startswith("Player 1 had clinched 200")
    assert setback["why"] == (
        "Round 5, board 1: Player 1 v Player 2, 1-0 corrected to 0-1 (Slip misread), by Director"
    )
    assert small.attention()[0] == "setbacks"
    small.do("DELETE", f"/setbacks?through={setback['id']}")
    assert small.get("/review")["setbacks"] == []
    assert "setbacks" not in small.attention()


def test_a_withdrawal_is_a_setback_that_a_kill_does_not_hide(own_service):
    small = Small(own_service)
    small.enter(1, "1-0")
    assert small.cash() == {1: "200.00"}
    small.do("PATCH", "/players/1", withdrawn=True)
    own_service.kill()
    own_service.start()
    (setback,) = small.get("/review")["setbacks"]
    assert (setback["player"], setback["why"]) == (1, "Player 1: withdrawn, by Director")
