"""Merging players: new ones, their details, and whether they have left."""

from dataclasses import dataclass

from clinch import Result, Section, prize_report
from clinch.report.words import listed
from clinch.section import Player
from clinch.section.names import name_key
from clinch_service.formats.merging.matching import same_name
from clinch_service.formats.merging.questions import Director
from clinch_service.formats.merging.reentries import real_id, still_playing
from clinch_service.formats.merging.seating import players_in
from clinch_service.formats.merging.update import Update
from clinch_service.player_names import same_person

_HAVE_THEY_LEFT = "Have they withdrawn?"
_DETAILS = ("name", "member_id", "pairing_number", "age", "born", "grade", "replaced_by")
"""Taken from a file that has them. Limits, tags and the like are the director's alone."""


@dataclass
class Roster:
    """The section's players, while a file changes them."""

    section: Section
    players: dict[int, Player]
    update: Update
    director: Director

    def take_new_names(self) -> None:
        """Of those whom the director has recognised, so that the next file finds them unasked."""
        for ours, theirs in self._in_both():
            if ours.id in self.update.recognised:
                self._set(ours, "name", theirs.name)
                if self.update.reading.kind == "section" and self.update.reading.ratings_known:
                    self._set(ours, "rating", theirs.rating)

    def add_newcomers(self) -> None:
        new = [player for player in self.update.players.values() if player.id not in self.players]
        new = [p for p in new if p.id not in self.update.undecided and self._may_join(p)]
        if new and self.players and self.update.reading.kind == "pairings":
            names = listed([player.name for player in new])
            theirs = self.update.players
            left = [p.name for p in still_playing(self.section) if p.id not in theirs]
            # A name that is spelt in two ways must not win two prizes.
            conflict = f"The pairing sheet has {names}, not found in the section, and leaves out"
            if not left:
                self.director.warnings.append(f"added from the pairing sheet: {names}")
            elif not self.director.agrees(
                "player", f"{conflict} {listed(left)}.", ask="Add them as new players?"
            ):
                return
        self.players.update((player.id, player) for player in new)

    def merge_details(self) -> None:
        rerated = []
        for ours, theirs in self._in_both():
            for field in _DETAILS:
                if _differs(field, ours, theirs):
                    self._change(ours, field, getattr(theirs, field))
            # Only a file that can give an adjustment can take one back, and not one typed here.
            stated = "adjustment" in theirs.model_fields_set
            final = stated and not self.director.typed(ours.id, "adjustment")
            if theirs.adjustment != ours.adjustment and (theirs.adjustment or final):
                self._change(ours, "adjustment", theirs.adjustment)
            if theirs.entry_weight not in (1, ours.entry_weight):
                self._change(ours, "entry_weight", theirs.entry_weight)
            if theirs.withdrawn and not ours.withdrawn:
                self._change(ours, "withdrawn", True)
            if self.update.reading.ratings_known and theirs.rating != ours.rating:
                rerated.append((ours, theirs.rating))
        # One rating is a correction. Many are another list, or the ratings after the event.
        if len(rerated) > max(2, len(self.players) // 4):
            told = [f"{p.name} ({r or 'unrated'} for {p.rating or 'unrated'})" for p, r in rerated]
            text = f"The file has other ratings for {listed(told)}."
            rerated = rerated if self.director.agrees("player", text, told) else []
        for ours, rating in rerated:
            self._change(ours, "rating", rating)

    def merge_teams(self) -> None:
        """A kind of team that the file does not give stays as it is."""
        disputed = []
        for ours, theirs in self._in_both():
            new = {
                kind: name
                for kind, name in theirs.teams.items()
                if name_key(name) != name_key(ours.teams.get(kind, ""))
            }
            moved = ours.changed(teams={**ours.teams, **new}) if new else ours
            cut = ours.id in self.director.unsure and any(kind in ours.teams for kind in new)
            if new and (self.director.typed(ours.id, "teams") or self.update.older or cut):
                disputed.append((moved, f"{ours.name} ({', '.join(new.values())})"))
            else:
                self.players[ours.id] = moved
        if told := [text for _, text in disputed]:
            text = f"The file has other teams than are set here for {listed(told)}."
            if self.director.agrees("player", text, told):
                self.players.update((player.id, player) for player, _ in disputed)

    def ask_who_left_or_returned(self) -> None:
        latest = self.section.latest_round
        returned = {p for g in self.update.seating.games if g.round > latest for p in players_in(g)}
        whole = self.update.reading.kind == "section" and not self.update.older
        accounted_for = {*self.update.players, *self.update.undecided.values()}
        missing = {player.id for player in still_playing(self.section)} - accounted_for
        for player in self.section.players:
            if player.withdrawn and player.id in returned:
                text, ask = "is withdrawn here, but the file pairs them", "Are they back?"
            elif whole and player.id in missing:
                text, ask = "is not in the file", _HAVE_THEY_LEFT
            else:
                continue
            if self.director.agrees("withdrawal", f"{player.name} {text}.", player.id, ask):
                self._set(player, "withdrawn", not player.withdrawn)

    def _may_join(self, player: Player) -> bool:
        if not any(same_person(player, removed) for removed in self.director.removed_players):
            return True
        text = f"{player.name} is in the file, but was removed here."
        return self.director.agrees("player", text, ask="Add them again?")

    def _in_both(self) -> list[tuple[Player, Player]]:
        theirs = self.update.players
        ours = (self.players[player.id] for player in self.section.players)
        return [(player, theirs[player.id]) for player in ours if player.id in theirs]

    def _set(self, player: Player, field: str, value: object) -> None:
        self.players[player.id] = self.players[player.id].model_copy(update={field: value})

    def _change(self, player: Player, field: str, value: object) -> None:
        entered = self.director.typed(player.id, field)
        if self.update.older and field == "pairing_number":
            return
        # The beginning of a rating, in a row that may be cut short, would open every class prize.
        cut = player.id in self.director.unsure and field == "rating"
        cut = cut and str(player.rating).startswith(str(value or ""))
        if entered or self.update.older or cut:
            old, new = ("none" if v is None else v for v in (getattr(player, field), value))
            here = f"{old} was entered here" if entered else f"the section has {old}"
            text = f"{player.name}: the file has the {field.replace('_', ' ')} {new}, but {here}."
            if field == "withdrawn":
                text = f"{player.name} is withdrawn in the file, but not here."
            if not self.director.agrees("player", text, player.id):
                return
        self._set(player, field, value)


def _differs(field: str, ours: Player, theirs: Player) -> bool:
    if field == "name":
        return not same_name(ours, theirs)
    if field == "member_id":
        stands_in = ours.member_id is None or (real_id(theirs) and not real_id(ours))
        return bool(stands_in and theirs.member_id)
    if field == "born" and ours.born and theirs.born:
        return not ours.born.startswith(theirs.born)
    known = ours.number if field == "pairing_number" else getattr(ours, field)
    return getattr(theirs, field) not in (None, known)


def ask_about_absent_winners(section: Section, director: Director) -> Section:
    """A file never says who has withdrawn. Ask about those whom a prize may go to."""
    last = section.latest_round
    absent = {bye.player for bye in section.byes if bye.round == last and not bye.points}
    if not (absent and section.prizes) or section.rules.include_withdrawn:
        return section
    # With nobody else scoring again, an absent player stands as high as they still can.
    at_best = section.with_results(
        {(game.round, game.board or 0, game.game): Result.BOTH_LOSE for game in section.open_games}
    )
    left = set()
    for line in prize_report(at_best).players:
        if line.id in absent and line.status == "won":
            text = f"{line.name} is not paired in round {last} and may win a prize."
            if director.agrees("withdrawal", text, line.id, _HAVE_THEY_LEFT):
                left.add(line.id)
    players = (p.changed(withdrawn=True) if p.id in left else p for p in section.players)
    return section.changed(players=tuple(players)) if left else section
