"""The words of tables in other languages, as chess-results, Swiss-Chess and Papi print them.

Each is a pattern. Headings are matched without case, accents or punctuation.
"""

# ruff: noqa: RUF001, C408 (other alphabets are meant, and dict() spares the quotes)

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Language:
    headings: Mapping[str, str]
    """By the kind of column."""
    round: str
    after: str
    """As in "after round 3"."""
    tables: str
    """How the title of a table begins."""
    final: str
    """Says that the round in a title was the last."""
    interim: str = ""
    """How the title of a table begins only while a round is to come."""
    unpaired: str = ""
    """In place of an opponent, for no points."""
    bye: str = ""
    results: Mapping[str, str] = field(default_factory=dict)
    """Results that mean something else in other languages, with no spaces."""


GERMAN = Language(
    headings=dict(
        number="tnr|tln ?nr",
        rank="rang|platz",
        name="spieler|teilnehmer(in)?",
        first_name="vorname",
        last_name="nachname",
        total="pkte?|punkte",
        tiebreak=r"buchh|busum|soberg|sonn ?berg|wtg ?\d",
        born="geb|geburt(sdatum|sjahr)?|jahrgang",
        sex="geschlecht",
        title="titel",
        team="mannschaft",
        school="schule",
        club="verein( ort)?",
        board="brett|tisch",
        result="ergebnis|erg",
        white="weiss",
        black="schwarz",
    ),
    round="runden?",
    after="nach",
    tables=r"(end|zwischen)?stand|(end|kreuz|fortschritts)tabelle|\w*rangliste|paarung\w+",
    final="endstand|endtabelle|schlussrangliste",
    interim="zwischenstand",
    unpaired="nicht ausgelost",
    bye="spielfrei|freilos",
)
SPANISH = Language(
    headings=dict(
        start="no ini",
        rank="puesto|clas",
        name="nombre|jugador",
        total="puntos|ptos",
        tiebreak=r"des ?\d",
        born="(fecha de )?nacimiento",
        sex="sexo",
        team="equipo",
        school="colegio|escuela",
        club="club ciudad",
        board="m|mesa",
        result="resultado",
        white="blancas",
        black="negras",
    ),
    round="rondas?",
    after="despu[eé]s|tras",
    tables="clasificaci[oó]n|cuadro cruzado|emparejamientos|ranking inicial",
    final="final",
    interim="clasificaci[oó]n despu[eé]s de la ronda",
    unpaired="no emparejado",
    bye="exento|descansa",
)
PORTUGUESE = Language(
    headings=dict(
        start="no inic?",
        name="nome|jogador",
        total="pontos",
        tiebreak=r"desp ?\d",
        team="equip[ae]",
        school="escola",
        club="clube( cidade)?",
        board="tab",
        white="brancas",
        black="pretas",
    ),
    round="rodadas?|rondas?",
    after="ap[oó]s|depois",
    tables="classifica[cç][aã]o|tabela cruzada|emparceiramentos?",
    final="final",
    interim="classifica[cç][aã]o ap[oó]s a (ronda|rodada)",
    unpaired="n[aã]o emparceirado",
    bye="isento",
)
FRENCH = Language(
    headings=dict(
        start="no ?d(ep)?",
        rank="cl|clt",
        name="nom|joueur|nom prenom",
        first_name="prenom",
        other_rating="rapide|blitz",
        tiebreak=r"dep ?\d|tr|bu|cu",
        born="(date de )?naissance|ne e? ?le",
        sex="sexe",
        region="fede",
        school="ecole",
        club="club ville",
        board="ech",
        result="resultat",
        white="blancs?",
        black="noirs?",
    ),
    round="rondes?",
    after="apr[eè]s",
    tables="classement|grille|appariements|r[ée]sultats de|liste des",
    final="finale?",
    unpaired="non appari[eé]",
    bye="exempt",
    results={"x-x": "1/2-1/2"},
)
ITALIAN = Language(
    headings=dict(
        name="giocatore",
        last_name="cognome",
        total="punti|pti",
        tiebreak=r"sp(ar)? ?\d",
        team="squadra",
        school="scuola",
        club="(club|circolo) citta|circolo",
        board="sc|scacchiera",
        result="risultato",
        white="bianco",
        black="nero",
    ),
    round="turn[oi]",
    after="dopo",
    tables="classifica|tabellone|abbinamenti",
    final="finale",
    unpaired="non abbinato",
    bye="riposo",
)
DUTCH = Language(
    headings=dict(
        name="naam|speler",
        total="punten|ptn",
        club="vereniging",
        board="bord",
        result="uitslag|resultaat",
        white="wit",
        black="zwart",
    ),
    round="ronde[ns]?",
    after="na",
    tables="(eind|tussen)stand|ranglijst|kruistabel",
    final="eindstand",
    interim="tussenstand",
    unpaired="niet ingedeeld",
)
POLISH = Language(
    headings=dict(
        rank="m ce|miejsce",
        name="nazwisko( i)?( imie)?|zawodnik",
        other_rating="ranking",
        total="punkty",
        club="klub( (miasto|misto))?",
        board="szach",
        result="wynik",
        white="białe",
        black="czarne",
    ),
    round="rund(?:a|y|zie|ach)",
    after="po",
    tables="klasyfikacja|tabela|wyniki",
    final="ko[nń]cow[aey]",
)
CZECH = Language(
    headings=dict(
        start="st c",
        rank="por",
        name="jmeno|meno",
        total="body",
        tiebreak=r"ph ?\d",
        board="sach",
        result="vysledek",
        white="bily",
        black="cerny",
    ),
    round="kol(?:o|e|ech)",
    after="po",
    tables="(kone[cč]n[eé] )?po[rř]ad[ií]",
    final="kone[cč]n[eé]",
    unpaired="nenasazen",
)
RUSSIAN = Language(
    headings=dict(
        number="ном",
        start="ст ?ном",
        rank="место",
        name="имя|фио|участник",
        rating="рейт(инг)?( ?(межд|нац))?",
        total="очки",
        tiebreak=r"доп ?\d",
        sex="пол",
        team="команда",
        club="клуб( город)?",
        board="доска|стол",
        result="результат",
        white="белые",
        black="черные",
    ),
    round="тур(?:а|ов)?",
    after="после",
    tables="(итогов[а-я]+ )?(положение|таблица)",
    final="итогов[а-я]+",
    unpaired="без пары",
)
TURKISH = Language(
    headings=dict(
        start="bno",
        rank="sıra|sira",
        name="isim",
        other_rating="ukd",
        total="puan",
        tiebreak=r"eb ?\d",
        board="masa",
        result="sonuc",
        white="beyaz",
        black="siyah",
    ),
    round="tur",
    after="sonras[ıi]",
    tables="s[ıi]ralama",
    final="final",
    unpaired="e[sş]lendirilmeyen",
)
NORDIC = Language(
    headings=dict(
        rank="plac|plass",
        name="namn|navn",
        total="poang|poeng",
        white="vit|hvit|hvid",
        black="svart",
    ),
    round="rond(?:er)?|runder",
    after="efter|etter",
    tables="slutst[aä]llning|slut+stilling",
    final="slutst[aä]llning|slut+stilling",
)

LANGUAGES = (
    *(GERMAN, SPANISH, PORTUGUESE, FRENCH, ITALIAN, DUTCH),
    *(POLISH, CZECH, RUSSIAN, TURKISH, NORDIC),
)


def any_word_for(meaning: str) -> str:
    """One pattern for a field of all the languages."""
    return f"(?:{'|'.join(filter(None, (getattr(each, meaning) for each in LANGUAGES)))})"
