"""The announcement's words, each with its kind."""

import re
from decimal import Decimal
from typing import NamedTuple

from clinch import InputError
from clinch.section.values import read_figure, read_money

# 1,500 and 100,000 are thousands, but 200,100 is two prizes.
_NUMBER = r"(?:\d{1,2}(?:,\d{3})+|\d{3},000|\d{1,9})(?:\.\d{1,3})?k?(?!\d)"
_AMOUNT = rf"[$€£]? ?{_NUMBER}(?: ?%|(?:\$| ?[€£])(?! ?\d))?"
_ORDINAL = r"(?:\d{1,3}(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth)"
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
_TROPHY = r"(?:troph(?:y|ies)|plaques?|medals?|cups?)\b"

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
    # Fees, other limits and floors have amounts and classes in them, but are no prizes.
    "aside": (
        r"(?:(?:ef|entry fees?|entry(?=:)|fees?|re-?entry|reg|registration|rds|rounds|tc|info|hr"
        r"|byes?)\b(?:\.:)?"
        rf"|(?:no )?{_UNRATED}(?: \w+){{0,2}} (?:limit|max|may|can|eligible|ineligible))"
        r"(?:(?!\$\$|prizes?:)[^.;\n]|\.(?=\d)"
        r"|;(?= ?(?!first|top|best|class|prize|troph)[a-z]{3}))*"
        rf"|{_MONTH}\.? \d\d?(?:-\d\d?)?\b(?:,? \d{{4}}\b)?|b/ ?\d+ (?:in|per) (?:each )?class"
        r"|(?:min(?:imum|\.)? )?(?:\d{1,3} ?%|half|[123]/[234])(?: of)?(?: each| all)?(?: prizes?)?"
        rf"(?: min(?:imum|\.)?)? {_GUARANTEED}|g/ ?\d+|\d{{1,2}}-?(?:ss|rr)\b"
    ),
    "based_on": (
        r"(?:class prizes (?:are )?)?(?:b/o? ?|based on )\d{1,5}"
        r"(?: (?:full|fully|paid|paying|total))*(?: (?:entries|entrants|players))?"
    ),
    "guaranteed_places": (
        rf"(?:top {_SMALL}|(?:1st ?(?:-|&|and|,) ?)?{_ORDINAL})(?: places?| prizes?)*(?: are| is)?"
        rf" ?{_GUARANTEED}(?!:? ?[$€£])"
    ),
    "dollars": r"\$\$+",
    "guaranteed": rf"(?:(?:all|fully|unconditionally) )?(?:prizes )?{_GUARANTEED}",
    "fund": r"(?:total )?(?:prize )?fund\b|in (?:cash )?prizes\b|total(?: prizes)?\b",
    "plus_score": rf"\d(?:\.[05]|½)? ?(?:(?:pts?|points?)\b\.? ?[=:]?|:(?= ?[$€£])|=) ?{_AMOUNT}",
    "no_unrated": rf"(?:no|not|excluding|except) {_UNRATED}",
    "also_unrated": rf"(?:/ ?|incl(?:uding|udes|\.)? ){_UNRATED}",
    "unrated": _UNRATED,
    "each_grade": r"each grade,? \(?(?:k|\d{1,2})-\d{1,2}\b",
    "grades": (
        r"k(?:-\d{1,2})?\b|grades? (?:k|\d{1,2})(?:-\d{1,2})?\b|\d{1,2}(?:st|nd|rd|th) grade\b"
    ),
    "under": rf"(?:under|below|u)[ /-]?\d{{1,4}}(?!\d)|(?:age[sd]? )?\d{{1,4}}{_OR_BELOW}",
    "over": (
        rf"(?:over|above) (?:age )?\d{{2,4}}\b|(?:age[sd]? )?\d{{2,4}}{_OR_ABOVE}(?! ?{_TROPHY})"
    ),
    "band": r"\d{1,4} ?(?:-|to) ?[12]?\d{3}\b(?!-)",
    "class": rf"{_CLASS}{_OR_BELOW}?",
    "group": r"(?:wom[ae]n|female|lady|ladies|girl|senior|junior|veteran)(?:['’]?s)?\b",
    "upset": r"(?:(?:biggest|best|largest) )?upsets?\b",
    "special": r"best (?:played )?game\b|brilliancy\b",
    "top_few": rf"(?:top |first (?!\d\d)){_SMALL}\b(?![-+%.,]\d|\+)",
    "ordinals": (
        rf"(?:\d{{1,3}}-)?{_ORDINAL}(?: ?(?:-|to|through|thru) ?{_ORDINAL})*\b|\d[.)](?= ?[$€£])"
    ),
    "trophies_to": r"(?:troph(?:y|ies)|plaques?|medals?)(?: (?:to|for)\b|(?<=s):)",
    "trophy": rf"(?:(?:(?<=[&+] )|(?<=and ))(?-i:[A-Z][a-z]+ ){{1,2}}|(?:\d|two|three) )?{_TROPHY}",
    "amounts": rf"{_AMOUNT}(?: ?[-/] ?{_AMOUNT}(?![a-z]))*(?![a-z\d])",
    "each": r"(?:each|ea|apiece)\b(?! (?:class|section|category|round|grade))",
    "top": r"(?:top|best)\b",
    "overall": r"(?:overall|open)\b(?! section|:)",
    "and": r"[&+]|(?:and|plus)\b(?![- ]score)",
    "filler": (
        r"(?:plus[- ]scores?|prizes?|places?|cash|class(?:es)?|players?|rated|with|to|for|the|in"
        r"|of|are|is|a)\b|[()\[\]=*•-]"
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


class Token(NamedTuple):
    kind: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def numbers(self) -> list[int]:
        words = re.findall(r"\d+|[a-z]+", self.text.lower())
        return [_WORDS.get(word) or int(word) for word in words if word.isdigit() or word in _WORDS]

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
    return re.sub(r"[^\S\n]+", " ", re.sub("[\u2010-\u2015\u2212]", "-", text))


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
