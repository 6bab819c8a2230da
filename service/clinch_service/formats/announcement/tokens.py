"""The announcement's words, each with its kind."""

import re
from decimal import Decimal
from typing import NamedTuple

from clinch import InputError
from clinch.section.values import read_figure, read_money
from clinch_service.formats.text import DASHES

# 1,500 and 100,000 are thousands, but 200,100 is two prizes.
_NUMBER = r"(?:\d{1,2}(?:,\d{3})+|\d{3},000|\d{1,9})(?:\.\d{1,3})?k?(?!\d)"
_AMOUNT = rf"[$€£]? ?{_NUMBER}(?: ?%|(?:\$| ?[€£])(?! ?\d))?"
_ORDINAL = r"(?:\d{1,3}(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|winner|runner[- ]up)"
_UNRATED = r"(?:unrateds?|unrat\.?|unr\.?|ur)(?![a-z])"
_GUARANTEED = r"(?:guaranteed|guar|gtd|g)\b(?!/ ?\d)"
_CLEAR = r"clear (?:winner|first|1st)"
_CLASS = (
    r"(?:(?:class(?:es)?|cl\.?) ?[a-emx]|masters?|experts?|exp|[b-emx]"
    r"|a(?= ?[^ a-z]| ?$| (?:and|each|class|or|[b-e])\b))\b(?!['’])"
)
_OR_BELOW = r"(?: ?(?:/|&|and|or) ?(?:below|under|lower)\b(?! ?\d{4}))"
_OR_ABOVE = r"(?:\+| ?(?:/|&|and|or) ?(?:above|over|up|older)\b)"
_SMALL = r"(?:\d{1,2}|two|three|four|five|six|seven|eight|nine|ten)"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_PART = r"(?:\d{1,3} ?%|half|[123]/[234])"
# Up to the sentence's end, or to where it turns to the prizes.
_AND_THE_REST = (
    rf"(?:\.:)?(?:(?!\$\$|prizes?:|, ?{_ORDINAL}(?: place| prize)?:? [$€£])[^.;\n]|\.(?=\d)"
    r"|;(?= ?(?!first|top|best|class|prize|troph)[a-z]{3}))*"
)
_TROPHY = r"(?:troph(?:y|ies)|plaques?|medals?|cups?)\b"
_OTHER_CONTEST = r"(?:teams?|doubles|performances?|improvement)"
_AWARDS = rf"(?:prizes?\b|awards?\b|{_TROPHY})"

# The first kind that matches is taken.
_KINDS = {
    "limit": (
        rf"(?:no )?{_UNRATED}(?: players?)?(?: (?:are|is|prizes?|winnings))? (?:limit(?:ed)?"
        r"|max(?:imum)?|capped|(?:may|can) ?(?:not |only )?win "
        r"(?:only|at most|up to|(?:no )?more than|over))"
        rf"(?: (?:of|to|at|is|prize))*:? ?{_AMOUNT}(?![\d,.]* in\b)"
    ),
    "bonus": (
        rf"{_CLEAR}(?: place)? bonus(?: of)?:? ?{_AMOUNT}"
        rf"|{_CLEAR}(?: place| gets)?:? {_AMOUNT} bonus"
        rf"|{_AMOUNT} (?:{_CLEAR} bonus|bonus (?:to|for|if) (?:a |the )?{_CLEAR})"
    ),
    "fee": (
        r"(?:ef|(?<!free )(?<!\+ )(?:re-?)?entry|enter|fees?|costs?|admission|adults|discount"
        rf"|concessions?|(?<=\d )off|(?:non-?)?members(?=:? [$€£]))\b{_AND_THE_REST}"
    ),
    # A heading for prizes that the standings do not decide, with all that it heads.
    "other_contest": (
        rf"{_OTHER_CONTEST}(?: {_AWARDS}:?|:)"
        rf"(?: ?\n[-*• ]*(?:{_ORDINAL}|top|best|u ?\d|under|[\d$€£]).*)+"
        rf"|{_OTHER_CONTEST}(?: {_AWARDS})?(?::(?! ?{_AMOUNT}, [a-z])|(?<=s) (?:to|for)\b)"
        r"(?:(?!individual)[^.\n]|\.(?=\d))*"
    ),
    # Times, dates and other limits have amounts and classes in them, but are no prizes.
    "aside": (
        r"(?:(?:reg|registration|rds|rounds|tc|info|hr|byes?)\b"
        rf"|(?:no )?{_UNRATED}(?: \w+){{0,2}} (?:limit|max|may|can|eligible|ineligible))"
        rf"{_AND_THE_REST}"
        rf"|{_MONTH}\.? \d\d?(?:st|nd|rd|th)?(?:-\d\d?)?\b(?:,? \d{{4}}\b)?"
        rf"|\d\d?(?:st|nd|rd|th) (?:of )?{_MONTH}\b(?: \d{{4}}\b)?"
        r"|b/ ?\d+ (?:in|per) (?:each )?class|g/ ?\d+|\d{1,2}-?(?:ss|rr)\b"
    ),
    "guaranteed_part": (
        rf"(?:min(?:imum|\.)? |at least )?{_PART}(?: of)?(?: each| all| the)?(?: prizes?)?"
        rf"(?: fund)?(?: min(?:imum|\.)?| is| are)? {_GUARANTEED}"
        rf"|{_GUARANTEED} (?:min(?:imum|\.)? (?:of )?|at least |at )\d{{1,3}} ?%"
    ),
    "based_on": (
        r"(?:class prizes (?:are )?)?(?:b/o? ?|based on )\d{1,5}"
        r"(?: (?:full|fully|paid|paying|total))*(?: (?:entries|entrants|players))?"
    ),
    "guaranteed_places": (
        rf"(?:top {_SMALL}|(?:1st ?(?:-|&|and|,) ?)?{_ORDINAL})(?: places?| prizes?)*(?: are| is)?"
        rf" ?{_GUARANTEED}(?!:? ?[$€£])"
        rf"|(?<=\d ){_GUARANTEED} (?:1st|first)(?: place| prize)*+(?! ?[-:=]? ?[$€£\d])"
    ),
    "dollars": r"\$\$+",
    "guaranteed": rf"(?:(?:all|fully|unconditionally) )?(?:prizes )?{_GUARANTEED}",
    "fund": r"(?:total )?(?:prize )?fund\b|in (?:cash )?prizes\b|total(?: prizes)?\b",
    "plus_score": (
        r"\d(?:\.[05]|½)?(?:[-/]\d(?:\.[05]|½)?)?"
        rf" ?(?:(?:pts?|points?)\b\.? ?[=:]?|:(?= ?[$€£])|=) ?{_AMOUNT}"
    ),
    "no_unrated": rf"(?:no|not|excluding|except) {_UNRATED}",
    "also_unrated": rf"(?:/ ?|incl(?:uding|udes|\.)? ){_UNRATED}",
    "unrated": _UNRATED,
    "each_grade": r"each grade,? \(?(?:k|\d{1,2})-\d{1,2}\b",
    "grades": (
        r"k(?:-\d{1,2})?\b|grades? (?:k|\d{1,2})(?:-\d{1,2})?\b|\d{1,2}(?:st|nd|rd|th) grade\b"
    ),
    "under": rf"(?:under|below|u)[ /-]?\d{{1,4}}(?!\d)(?:s\b)?|(?:age[sd]? )?\d{{1,4}}{_OR_BELOW}",
    "over": (
        r"(?:over|above)[ -](?:age )?\d{2,4}s?\b"
        rf"|(?:age[sd]? )?\d{{2,4}}{_OR_ABOVE}(?! ?{_TROPHY})"
    ),
    "band": r"\d{1,4} ?(?:-|to) ?[12]?\d{3}\b(?!-)",
    "class": rf"{_CLASS}{_OR_BELOW}?",
    "group": r"(?:wom[ae]n|female|lady|ladies|girl|senior|junior|veteran)(?:['’]?s)?\b",
    "upset": r"(?:(?:biggest|best|largest) )?upsets?\b",
    "special": r"best (?:played )?game\b|brilliancy\b",
    "top_few": rf"(?:top |first (?!\d\d)){_SMALL}\b(?![-+%.,]\d|\+)",
    "ordinals": (
        rf"(?:\d{{1,3}}-)?{_ORDINAL}(?: ?(?:-|to|through|thru) ?{_ORDINAL})*\b|\d[.)](?= ?[$€£])"
        r"|(?m:^\d\d?(?= [$€£][\d,.]+ ?$))"
    ),
    "trophies_to": r"(?:troph(?:y|ies)|plaques?|medals?)(?: (?:to|for)\b|(?<=s):)",
    "trophy": rf"(?:(?:(?<=[&+] )|(?<=and ))(?-i:[A-Z][a-z]+ ){{1,2}}|(?:\d|two|three) )?{_TROPHY}",
    "amounts": (
        rf"{_AMOUNT}(?:, {_AMOUNT}){{1,20}},? and {_AMOUNT}(?= (?:for|to) (?:the )?top {_SMALL}\b)"
        rf"|{_AMOUNT}(?: ?[-/] ?{_AMOUNT}(?![a-z]))*(?![a-z\d])"
    ),
    "each": r"(?:each|ea|apiece)\b(?! (?:class|section|category|round|grade))",
    "top": r"(?:top|best)\b",
    "overall": r"(?:overall|open)\b(?! section|:)",
    "and": r"[&+]|(?:and|plus)\b(?![- ]score)",
    # These say that a prize is no place prize, but not whom it is for.
    "some_class": r"(?:plus[- ]scores?|class(?:es)?|(?:grading|rating)(?= prize))\b",
    "filler": (
        r"(?:(?:in|of) each (?:section|quad)|prizes?|places?|cash|players?|finishers?|rated"
        r"|receives|gets|wins|dollars|pounds|euros|usd|gbp|with|to|for|the|in|of|are|is|a)\b"
        r"|[()\[\]=*•-]"
    ),
    "slash": "/",
    "colon": ":",
    "comma": ",",
    "stop": r"[.;!|\n]",
    "word": r"[^\s,;:.()/]+(?:[.:/]\w+)*",
}
_PATTERNS = [(kind, re.compile(pattern, re.IGNORECASE)) for kind, pattern in _KINDS.items()]
_CARDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_WORDS = {word: n for words in (_CARDINALS, _ORDINALS) for n, word in enumerate(words, 1)}
_WORDS |= {"winner": 1, "runner": 2}


class Token(NamedTuple):
    kind: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def numbers(self) -> list[int]:
        words = re.findall(r"\d{1,9}|[a-z]+", self.text.lower())
        return [_WORDS.get(word) or int(word) for word in words if word.isdigit() or word in _WORDS]

    @property
    def is_series(self) -> bool:
        """Whether it is several amounts, as in 200-100."""
        return self.kind == "amounts" and len(self.amounts) > 1

    @property
    def amounts(self) -> list[Decimal]:
        """Its sums of money, or its percentages."""
        read = read_figure if "%" in self.text else read_money
        typed = re.findall(rf"(?<![\d.]){_NUMBER}(?!st)", self.text.lower())
        try:
            return [read(each.rstrip("k")) * (1000 if "k" in each else 1) for each in typed]
        except ValueError as error:
            raise InputError(str(error), repr(self.text[:40])) from None


def plain(text: str) -> str:
    """The text with one kind of dash and of space, and with decimal points."""
    if "€" in text:
        text = re.sub(r"(?<=\d),(?=\d\d\b)", ".", text)
        text = re.sub(r"(€ ?\d{1,2})[^\S\n](?=\d{3}\b(?![-+]))", r"\1", text)
    return re.sub(r"[^\S\n]+", " ", text.translate(DASHES))


def tokens_of(text: str) -> list[Token]:
    tokens: list[Token] = []
    position = 0
    while position < len(text):
        if text[position] == " ":
            position += 1
            continue
        for kind, pattern in _PATTERNS:
            if found := pattern.match(text, position):
                token = Token(kind, found[0], position)
                if kind != "band" or _is_band(token):
                    break
        if token.kind == "amounts" and not _is_money(token):
            token = token._replace(kind="word")
        tokens.append(token)
        position = token.end
    return tokens


def split_at(tokens: list[Token], kind: str) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == kind:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _is_money(token: Token) -> bool:
    """With no currency sign, "2" is a count, and "10-11" is a date or an hour."""
    if re.search("[$€£%k.,]", token.text, re.IGNORECASE):
        return True
    figures = token.numbers
    return figures[0] > 9 and figures == sorted(figures, reverse=True)


def _is_band(token: Token) -> bool:
    """Ratings run upwards and prizes downwards."""
    bottom, top = token.numbers
    return bottom < top
