"""Every tiebreak by its name. `method.py` says how one is written."""

from clinch.section import Tiebreak
from clinch.section.tiebreak_names import OFFICIAL
from clinch.standings.crosstable import Crosstable
from clinch.standings.fide import fide_method
from clinch.standings.method import UNDEFINED, Method, Reach, StillLevel
from clinch.standings.us_chess import US_CHESS


def _official(table: Crosstable, player: int, _: StillLevel) -> int:
    return -table.official_ranks.get(player, -UNDEFINED)


class _Methods(dict[Tiebreak, Method]):
    """FIDE's codes have too many variants to list, so each is made when it is asked for."""

    def __missing__(self, code: Tiebreak) -> Method:
        return fide_method(code)


METHODS = _Methods(US_CHESS)
METHODS[OFFICIAL] = Method("Official ranking", _official, -1, Reach.OWN, only_rises=False)
