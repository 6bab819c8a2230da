"""The kinds of words in an announcement, each as a pattern."""

from clinch_service.formats.announcement.money import AMOUNT, SIGN

_ORDINAL = (
    r"(?:\d{1,3}(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth"
    r"|(?<!place )winner|runners?[- ]up)"
)
UNRATED = r"(?:unrateds?|ungraded|unrat\.?|unr\.?|ur)(?![a-z])"
SYSTEM = r"(?:fide|uscf|us chess|ecf|cfc|acf|dwz|elo)"
_SYSTEM = rf"(?:(?:{SYSTEM}[- ]){{1,2}}(?:(?:rating|rated) )?)?"
_OTHER_SYSTEM = rf"(?: {SYSTEM}\b)?(?:/{SYSTEM} u?\d{{2,4}}\b)?"
_GUARANTEED = r"(?:guaranteed|guar|gtd|g)\b(?!/ ?\d)"
_TIEBREAK = r"tie[- ]?break(?:er)?s?"
_OR_TIEBREAK = rf"(?:clear|outright)(?: or |/)(?:on |by )?(?:{_TIEBREAK}|play-?off)"
_CLEAR = (
    rf"(?:clear (?:win|first|1st) or (?:win|first|1st) on {_TIEBREAK}"
    rf"|(?:{_OR_TIEBREAK}|clear) (?:winner|win|first|1st)(?: place)?"
    rf"|(?:winner|first|1st)(?: place)?,? \(?{_OR_TIEBREAK}\)?)"
)
_CLASS = (
    r"(?:(?:class(?:es)?|cl\.?) ?[a-emx]|masters?|experts?|exp|[b-emx]"
    r"|(?:(?-i:A)|(?<![a-z] )a)(?= ?[^ a-z]| ?$| (?:and|each|class|or|[b-e])\b))"
    r"\b(?!['’])"
)
_OR_BELOW = r"(?: ?(?:/|&|and|or) ?(?:below|under|lower|younger)\b(?! ?\d{4}))"
_OR_ABOVE = r"(?:\+| ?(?:/|&|and|or) ?(?:above|over|up|older)\b)"
_COUNT = r"(?:\d{1,3}|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty)"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
PART = r"(?:\d{1,3} ?%|(?:one[- ]|a )?(?:half|third|quarter)|two[- ]thirds|[123]/[234]|½|0?\.\d+)"
# Up to the sentence's end, or to where it turns to the prizes.
_AND_THE_REST = (
    rf"(?:\.:)?(?:\b(?:{_MONTH}|the|by|after) \d\d?[a-z][a-z]"
    rf"|(?!\$\$|prizes?(?::| fund| {SIGN})|troph\w+ (?:to|for)\b"
    rf"|,? ?\b{_ORDINAL}(?: place| prize)?:? {SIGN})[^.;\n]"
    r"|\.(?=\d)|;(?= ?(?!first|top|best|class|prize|troph)[a-z]{3}))*"
)
_TROPHY = r"(?:troph(?:y|ies)|plaques?|medals?|cups?|ribbons?)\b"
_TROPHIES = r"(?:trophies|plaques|medals|cups|ribbons)\b"
_OTHER_CONTEST = r"(?:doubles|teams?|performances?|improvement)"
_AWARDS = rf"(?:(?:bonus )?prizes?\b|awards?\b|{_TROPHY})"
AWARD = r"(?:troph(?:y|ies)|medal|ribbon|certificate|plaque)"
_ANY_AWARD = rf"(?:an? )?(?:(?:participation|participant|commemorative) )?{AWARD}s?"
_GOES_TO = r"(?: (?:will|be|is|are|also|go|awarded|given))*"
_GETS = r"(?: (?:will|also))* (?:gets?|receives?|wins?|earns?)"
_ALL = r"(?:all|every(?:one|body)?|anyone|any|those|players|others|the rest|rest)"
_ALL_WHO = (
    rf"(?: (?:{_ALL}|each|the|other|remaining|else|non-?trophy|non-?winners|winners|player|who"
    r"|participants?|entrants?|child|children|kids|students|that|with|without|no|not|do|don['’]t"
    r"|scoring|scores?|finishing|of|on|at least|(?:or|and) (?:more|higher|better|above|over|up)"
    r"|more than|over|points?|pts|(?:win|winning|receive|receiving|get) a trophy|(?:a )?trophy"
    r"|\d\d?(?:\.[05]|½)?(?:(?:-| to )\d\d?(?:\.[05]|½)?)?\+?)(?![\w½]))"
)
_TIED_WITH_LAST = (
    rf"{_ALL}(?: (?:players?|others|those|who|are|is))* (?:tied|tying|ties?) (?:with|for)"
    rf" (?:the )?(?:last|final|{_ORDINAL})(?:[- ](?:place|trophy|winner))*"
)

# A rule in a sentence of its own is taken whole. It has no amount in it, nor a list of trophies.
_OPENS = r"(?:(?<![^.;,:(\n])|(?<=[.;,:] ))"
_LETTER = rf"(?:(?!{SIGN}|troph\w+ (?:to|for) (?:the )?(?:top|first \d))[^.;\n]|\.(?=\d))"
_LEAD = (
    rf"(?:{_OPENS}(?:(?:if|in (?:the )?(?:case|event)|where|when|should)\b{_LETTER}{{0,160}}?"
    rf"|(?!(?:top|best|u|under) ?\d\d\d)(?:(?![,:(]){_LETTER}){{0,100}}?))?\b"
)
_REST = rf"{_LETTER}{{0,240}}(?![^.;\n])|(?:(?!,){_LETTER}){{0,240}}"
TIEBREAKS_ARE = (
    rf"(?:(?:the )?{_TIEBREAK}(?: (?:order|systems?|rules|criteria))?"
    r"(?: (?:are|is|will be))?(?:,? in (?:this )?order)?:|"
    rf"(?:the )?{_TIEBREAK}(?: order)? (?:are|is|will be)|ties (?:are|will be) broken by:?)"
)
NEXT_ITEM = r"(?:(?:[:,;]|(?<=:)) |[:,;]?\n)(?:\d[.)]|[a-f]\)|[-*•]) (?=[a-z])"

# The first kind that matches is taken.
KINDS = {
    "limit": (
        rf"(?:no )?{UNRATED}(?: players?)?(?: (?:are|is|prizes?|winnings))? (?:limit(?:ed)?"
        r"|max(?:imum)?|capped|(?:may|can) ?(?:not |only )?win "
        r"(?:only|at most|up to|(?:no )?more than|over))"
        rf"(?: (?:of|to|at|is|prize))*:? ?{AMOUNT}(?![\d,.]* (?:in\b|u ?\d|under))"
    ),
    "bonus": (
        rf"{_CLEAR} bonus(?: of)?:? ?{AMOUNT}"
        rf"|{_CLEAR}(?: gets| wins| receives| -)?:? {AMOUNT} bonus"
        rf"|(?=[^,.;\n]*{_TIEBREAK}){_CLEAR} (?={SIGN}){AMOUNT}(?=[,.;])"
        rf"|(?:{AMOUNT} bonus|bonus(?: of)? {AMOUNT}) (?:to|for|if) (?:a |the )?{_CLEAR}"
        rf"|{AMOUNT} {_CLEAR} bonus"
    ),
    "least_share": (
        rf"(?:minimum|least|smallest) (?:share|split|prize|payout)(?: of| is| will be)?:? {AMOUNT}"
        r"(?! ?(?:\(|guar|gtd))"
        r"|(?:no (?:prizes?|shares?)(?: \w+){0,2} (?:split|shared|divided)|no shares?(?: \w+){0,2}"
        r"|prizes?(?: will| are| is)? (?:not|never)(?: be)? (?:split|shared|divided))"
        rf"(?: into \w+)?(?: of| to)? (?:below|under|less than) (?={SIGN}|\d+ ?{SIGN}){AMOUNT}"
    ),
    "entry_weights": (
        rf"(?:(?:(?<=\()|(?<![^.;\n])|(?<=[.;] ))(?:(?![:()]){_LETTER}){{1,120}}?"
        rf"|{_OPENS}(?:(?![,:(]){_LETTER}){{1,60}}?|re-?entr(?:y|ies)) count(?:s|ed|ing)?"
        rf"(?: as| for)? {PART}(?:(?![),]){_LETTER}|,(?:(?![),]){_LETTER}){{1,40}}? {PART})*"
    ),
    "ties_too": (
        r"(?:plus|and|&|\+|including|incl\.?|with) (?:all )?ties\b(?! (?:are|will|broken|go))"
        rf"(?: for (?:last|{_ORDINAL})(?: place)?)?"
        rf"|(?:(?:and|plus|&) )?(?:{_ANY_AWARD}{_GOES_TO} )?(?:(?:to|for) )?{_TIED_WITH_LAST}"
        rf"(?:{_GETS} {_ANY_AWARD}|(?= ?(?:[.,;)\n]|$)))"
    ),
    "playoff": (
        rf"{_LEAD}(?:play[- ]?offs?|played off|armageddon|(?:speed|blitz) (?:games?|match)"
        rf"(?={_LETTER}*(?:title|first|1st|bonus|trophy)))\b(?:{_REST})"
    ),
    "tie_rule": (
        rf"{_LEAD}(?:hort|(?:shared|split|divided|pooled)|(?:on|by) {_TIEBREAK}"
        rf"|(?:to|by) the lowe(?:st|r)[- ](?:rated|graded))\b(?:(?!,){_LETTER}){{0,160}}"
    ),
    "tiebreaks": (
        rf"{_OPENS}{TIEBREAKS_ARE}(?>{NEXT_ITEM}|(?<=:)\n|; |{_LETTER}){{2,400}}(?![^.;\n])"
    ),
    "everyone": (
        rf"(?:(?:and|plus) )?(?:{_ANY_AWARD}{_GOES_TO} (?:to|for|from)"
        rf"(?={_ALL_WHO}{{0,20}}? (?:{_ALL}|participants?|points?|pts|scores?)\b){_ALL_WHO}+"
        rf"|{_ALL}{_ALL_WHO}{{0,20}}?{_GETS} {_ANY_AWARD}|participation {AWARD}s)"
        r"(?= ?(?:[.,;!)\n]|$|and |in (?:each|every|all) ))"
    ),
    "team_size": (
        rf"{_LEAD}(?:top|best|highest) {_COUNT} (?:(?:individual )?scor(?:es|ers)"
        rf"(?={_LETTER}*(?:team|school|club|count))|players (?:count|from (?:each|the same|a) ))"
        rf"(?:(?![,)]){_LETTER})*"
    ),
    "fee": (
        r"(?:ef|registration fee|(?<!free )(?<!\+ )(?:re-?)?entry|enter|fees?|costs?|admission"
        r"|adults|discount|concessions?|(?<=\d )off"
        rf"|(?:non-?)?members(?=:? {SIGN}))\b{_AND_THE_REST}"
    ),
    # A heading for prizes that the standings do not decide, with all that it heads.
    "other_contest": (
        r"mixed doubles(?:[^.\n]|\.(?=\d| (?:teams? )?must average)|\n(?=best|top|[$€£\d]))*"
        rf"|{_OTHER_CONTEST}(?: {_AWARDS}:?|:)"
        rf"(?: ?\n[-*• ]*(?:{_ORDINAL}|top|best|u ?\d|under|\d|{SIGN}).*)+"
        rf"|{_OTHER_CONTEST}(?: {_AWARDS})?(?::(?! ?{AMOUNT}, [a-z])|(?<=s) (?:to|for)\b)"
        r"(?:(?!individual)[^.\n]|\.(?=\d))*"
    ),
    # Times, dates and other limits have amounts and classes in them, but are no prizes.
    "aside": (
        r"(?:(?:reg|registration|rds|rounds|tc|time control|info|hr|byes?)\b"
        rf"|(?:no )?{UNRATED}(?: ?\([^)\n]*\))?(?: \w+){{0,2}}"
        r" (?:limits?:\n|limit|max|may|can|eligible|ineligible)"
        r"|(?:open to|for players)\b(?=[^$€£\n.]*[\n.]))"
        rf"{_AND_THE_REST}"
        rf"|{_MONTH}\.? \d\d?(?:st|nd|rd|th)?(?:-\d\d?)?\b(?:,? \d{{4}}\b)?"
        rf"|\d\d?(?:st|nd|rd|th) (?:of )?{_MONTH}\b(?: \d{{4}}\b)?"
        r"|20[1-4]\d[-/][1-4]\d\b(?!-|(?<=0))"
        r"|b/ ?\d+ (?:in|per) (?:each )?class|g/ ?\d+|\d{1,2}-?(?:ss|rr)\b"
    ),
    "raised": (
        r"(?<!not )(?<!be )(?<!never )(?:prizes |(?:prize )?fund )?(?:(?:will be|are|is) )?"
        r"(?:raised|increased) (?:(?:in proportion|proportion(?:al|ate)ly) )?"
        r"(?:if|with) more(?: entries| players| enter)?(?=[.,;)\n]|$)"
    ),
    "guaranteed_part": (
        rf"(?:min(?:imum|\.)? |at least |with )?(?:{AMOUNT} \()?{PART}(?: of)?(?: each| all| the)?"
        rf"(?: prizes?)?(?: fund)?\)?(?: min(?:imum|\.)?| is| are)? {_GUARANTEED}"
        rf"|{_GUARANTEED} (?:min(?:imum|\.)? (?:of )?|at least |at )\d{{1,3}} ?%"
    ),
    "guaranteed_sum": (
        rf"(?:min(?:imum|\.)?|at least) {AMOUNT} {_GUARANTEED}"
        rf"|with {AMOUNT} {_GUARANTEED}(?=[.!,;\n]|$)|{AMOUNT} min(?:imum|\.)? {_GUARANTEED}"
        rf"|{_GUARANTEED} min(?:imum|\.)?(?: of)? {AMOUNT}"
    ),
    "based_on": (
        r"(?:class prizes (?:are )?)?(?:b/o? ?|/b ?|based (?:up)?on (?:a minimum of |at least )?)"
        r"\d{1,5}(?:[- ](?:full|fully|paid|paying|total|adult))*"
        r"(?: (?:entries|entrants|players|participants))?"
    ),
    "guaranteed_places": (
        rf"(?:top|first|1st) {_COUNT}(?: places?| prizes?)*(?: are| is)? ?{_GUARANTEED}"
        rf"|(?:1st ?(?:-|&|and|,) ?)?{_ORDINAL}(?: places?| prizes?)*(?: are| is)?"
        rf" ?{_GUARANTEED}(?!:? ?{SIGN})"
        rf"|(?<=\d ){_GUARANTEED} (?:1st|first)(?: place| prize)*+(?! ?[-:=]? ?(?:{SIGN}|\d))"
    ),
    "dollars": r"\$\$+",
    "guaranteed": (
        rf"(?:(?:all|fully|unconditionally) )?(?:prizes )?{_GUARANTEED}|(?<=\$)(?:gtd|g)(?=\d)"
    ),
    "fund": (
        r"(?:total )?(?:prize )?(?:fund|pool)\b|in (?:cash |total )?prizes\b"
        r"|total(?: cash)?(?: prizes?)?(?: money)?\b|altogether\b"
    ),
    "plus_score": (
        r"\d(?:\.[05]|½)?(?:[-/]\d(?:\.[05]|½)?)?"
        rf" ?(?:(?:pts?|points?)\b\.? ?[=:]?|:(?= ?{SIGN})|=) ?{AMOUNT}"
    ),
    "no_unrated": rf"(?:no|not|excluding|except) {UNRATED}",
    "also_unrated": rf"(?:/ ?|(?<=\d)\.|(?<=\d )or |incl(?:uding|udes|\.)? ){UNRATED}",
    "unrated": UNRATED,
    "each_grade": r"each grade,? \(?(?:k|\d{1,2})-\d{1,2}\b",
    "grades": (
        r"k(?:-\d{1,2})?\b|grades? (?:k|\d{1,2})(?:-\d{1,2})?\b|\d{1,2}(?:st|nd|rd|th) grade\b"
    ),
    "under": (
        rf"(?:{_SYSTEM}(?:under|below|u|<|less than)[ /-]?{_SYSTEM}\d{{1,4}}(?!\d)(?:s\b| years\b)?"
        rf"|(?:age[sd]? )?\d{{1,4}}{_OR_BELOW}){_OTHER_SYSTEM}"
    ),
    "over": (
        rf"{_SYSTEM}(?:(?:over|above)[ -](?:age )?\d{{2,4}}s?\b|(?-i:[SOV])[56][05]\b"
        rf"|(?:age[sd]? )?\d{{2,4}}{_OR_ABOVE}(?! ?{_TROPHY}|\d))"
    ),
    "band": rf"{_SYSTEM}\d{{1,4}} ?(?:-|to) ?[12]?\d{{3}}\b(?!-){_OTHER_SYSTEM}",
    "class": rf"{_CLASS}{_OR_BELOW}?",
    "group": (
        r"(?:wom[ae]n|female|lady|ladies|girl|senior|junior|veteran|jr|sr|youth|youngster"
        r"|young player|kid|child|(?<=top )scholastic)(?:['’]?s)?\b"
    ),
    "upset": r"(?:(?:biggest|best|largest) )?upsets?\b",
    "special": r"best (?:played )?game\b|brilliancy\b",
    "top_few": (
        rf"(?:top ?|best |first (?!\d\d+\W+(?:second|2nd))){_COUNT}\b"
        rf"(?![-+%.,]\d|\+| ?{SIGN}(?! ?\d))"
        rf"|{_COUNT}(?= (?:individual|overall|place|team|school|club) {_TROPHY})"
    ),
    "next_few": rf"next {_COUNT}\b",
    "ordinals": (
        rf"(?:\d{{1,3}}-)?{_ORDINAL}(?: ?(?:-|to|through|thru) ?{_ORDINAL})*(?:\b|(?=place))"
        rf"|\d[.)](?= ?{SIGN})|\d\d?- ?\d\d(?= {SIGN} ?[\d,]+ each)"
        rf"|(?m:^\d\d?(?:[.)](?= {AMOUNT}$)|(?= (?=.*{SIGN}){AMOUNT}$)))"
    ),
    "trophies_to": rf"{_TROPHY}(?:{_GOES_TO} (?:to|for)\b:?|(?<=s):)",
    "trophy": (
        rf"{_COUNT} {_TROPHIES}"
        rf"|(?:(?:(?<=[&+] )|(?<=and ))(?-i:[A-Z][a-z]+ ){{1,2}}|\d )?{_TROPHY}"
    ),
    "team": r"(?:(?:school|club) )?teams?\b|schools\b|clubs\b|(?:school|club)(?=:? (?:troph|\W))",
    "amounts": (
        rf"{AMOUNT}(?:, {AMOUNT}){{1,20}},? and {AMOUNT}(?= (?:for|to) (?:the )?top {_COUNT}\b)"
        rf"|{AMOUNT}(?: ?[-/] ?{AMOUNT}(?![ac-z]|b(?!/)))*(?![ac-z\d]|b(?!/))"
    ),
    "each": r"(?:each|ea|apiece)\b(?! (?:class|section|division|category|round|grade))",
    "top": (
        r"(?:top|best|highest|leading)(?:[- ](?:ranked|placed|scoring|finishing))?\b"
        r"(?! places:|(?<=highest)[- ]rated)"
    ),
    "overall": r"(?:overall|open|individuals?)\b(?! section|(?<=open):)",
    "and": r"[&+]|(?:and|plus)\b(?![- ]score)",
    # These say that a prize is no place prize, but not whom it is for.
    "some_class": (
        r"(?:plus[- ]scores?|class(?:es)?"
        r"|(?:grading|rating|special|category|age)(?=(?: \w+)? prize))\b"
    ),
    "filler": (
        r"(?:(?:(?:in|of|for) )?(?:each|every|all|both|per) (?:section|division|quad)s?"
        r"|(?:in )?\w+ sections(?=[.:\n])|prizes?|places?|cash|money|players?|finishers?|rated"
        r"|graded|receives?|gets?|wins|awards?|awarded|will|be|as follows|following|main|general"
        r"|projected|financial|monetary|absolute|top places|(?<=place )winner"
        rf"|{SIGN}|dollars|pounds|euros|rupees|with|to|for|the|in|of|are|is|a)\b|[()\[\]=*•~-]"
    ),
    "slash": "/",
    "colon": ":",
    "comma": ",",
    "stop": r"[.;!|\n]",
    "word": r"[^\s,;:.()/]+(?:[.:/]\w+)*",
}
