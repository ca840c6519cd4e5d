"""Whether a text speaks for a power in the first person, as "my fleet in Sevastopol" does.

The names that matter are replaced by marks, and the text is then searched for the turns of
phrase by which English claims something. Naming a power, or quarrelling with it, is none of them.
"""

import re
from collections.abc import Collection

from judge.commands.conversation.bynames import BYNAMES, Bynames
from judge.language.text.tidy import tidy
from judge.rules.position import Position
from judge.variants.variant import Variant

# The marks are capitals, and all else is made lower case. A name may carry several: Holland is
# a power and a province.
_POWER, _ADJECTIVE, _PEOPLE, _PLACE, _REGION, _LOCAL, _HEAD, _OTHER = "PADLRJTX"
_OF_A_PLACE = re.compile(r"[a-z]{3,}(?:ian|an|ish|ese|ic|ch|ek)")
# Where such an adjective does not begin as its province does.
_PLACE_OF = {"danish": "denm", "dutch": "holl", "spanish": "spai", "finnish": "finl"}
_BEFORE_A_PLACE = ("in", "from", "a", "f", "army", "fleet", "move")


def _turns(*patterns: str) -> re.Pattern[str]:
    """They are tried only where a word begins, as so many at every letter would be slow."""
    return re.compile(rf"(?:\b(?=\w)|(?=n't))(?:{'|'.join(patterns)})")


def _mark(kinds: str) -> str:
    return rf"(?:the )?[A-Z]*[{kinds}][A-Z]*\b"


def _any(words: str) -> str:
    return "(?:" + "|".join(word.replace("_", " ") for word in words.split()) + r")\b"


_NAME = _mark(_POWER) + "(?!')"
_SPOT = _mark(_PLACE) + "(?!')"
_NAME_OR_SPOT = _mark(_POWER + _PLACE) + "(?!')"
_LIST = r"(?:(?:both )?(?:the )?[A-Z]+(?: ,| and| , and| &| /) (?:in )?){0,5}"
_WORD = r"[\w']+"
_END = r"(?= ?(?:$|[\n.,;:!?()\"-])| (?:and|but|so|too|as|now|here|myself|this|in|for|since)\b)"
_OPENING = r"(?:^|(?<=\n)|(?<=[.!?] )|\b(?:hi|hello|greetings) (?:X )?[,!] )"

_I = r"\b(?:i|we)"
_MY = r"\b(?:my|our)"
_ALSO = (
    "(?: "
    + _any(
        "also really secretly actually already still now just currently both truly too in_fact"
        " do all only even happen_to of_course"
    )
    + "){0,2}"
)
_AM = rf"{_I}{_ALSO}(?: am| are|'m|'re| be){_ALSO}"
_WILL = (
    rf"{_I}(?:'ll|'m|'re|'ve|'d)?(?: "
    + _any(
        "will shall can could would might may must should am are have had not won't can't"
        " cannot going"
        " be plan intend promise mean want need to also then just now gladly happily probably gonna"
    )
    + "){0,4}"
)
_UNIT = _any(
    "fleets? army armies units? troops forces? navy (?:war|battle)?ships? soldiers garrisons?"
    " legions? squadrons?"
    " flotillas? armada boats? pieces? boys lads regiments? divisions? corps infantry cavalry"
)
_HOLDING = (
    rf"(?:{_UNIT}|"
    + _any(
        "a f men sailors cent(?:re|er)s? dots? scs? homes? homeland capitals? ports? city"
        " cities base"
        " provinces? territory territories lands? holdings possessions builds? people subjects"
        " government throne palace empire kingdom nation (?:half|side)(?!_of) self hat persona"
        " alter_ego minor guise seat"
    )
    + ")"
)
_RULER = _any(
    "tsar czar king queen kaiser sultan emperor empress president prince ruler leader player"
    " controller owner master government people ambassador voice T"
)
_OTHER_SELF = "(?:" + _any("other secret public second hidden open real own main") + " )"
_LINK = _any("in at on to of for with from by and or against into near about is are that your")
_QUALITIES = rf"(?:(?!{_LINK})[a-z0-9'-]{{1,30}} ){{0,2}}"
_STANDING = (
    "(?:(?:, )?"
    + _any(
        "that which is are that's now currently still already stationed based sitting anchored"
        " waiting standing stays? remains? sits? holds? holding over up down here there back"
        " lies lying at_anchor the_one parked docked located positioned stuck"
    )
    + " ){0,3}"
)
# A list that ends in a comma and a power has turned to address that power.
_WHERE = (
    rf"(?:in|at|on|from|of|off|out of|\(|:) (?:the (?:port|city|harbou?r|province) of )?"
    rf"{_LIST}(?:{_SPOT}|(?<!, ){_mark(_REGION)}(?!'))"
)
_TITLE = (
    rf"(?:(?:the )?{_QUALITIES}{_RULER} of {_NAME}|{_mark(_ADJECTIVE)} {_RULER}"
    rf"|{_mark(_POWER)}'s {_RULER}|(?:your )?{_mark(_HEAD)}(?!'| of (?:the )?X))"
)
_SELF = rf"(?:{_TITLE}|{_NAME}|{_mark(_PEOPLE)})"
_OWNS = _any(
    "plays? playing control controls controlling controlled command commanding run running own"
    " hold holding rule ruling govern lead occupy speak_for speaking_for write_for represent"
    " took captured won bought defending"
)
_RUNS = _any(
    "in_charge_of in_control_of in_command_of control_of command_of dealt assigned"
    " the_(?:one|player|person)_(?:behind|playing|running|who_plays|who_controls)"
    " (?:give|write|send|submit)_(?:the_)?orders_for won_the_(?:bid|bidding|auction)_(?:for|on)"
)
# What makes "I hold Russia" or "I won Russia" a figure of speech.
_FIGURATIVELY = (
    r"(?! (?:responsible|accountable|to|against|off|over|by|an?|in contempt|for a|at \w+ word"
    r"|and [A-Z]+ (?:off|against))\b)"
)
_FROM = rf"(?:from|with|using) (?:(?:my|our|the) )?(?:(?:a|f|{_UNIT}) (?:in )?)?{_SPOT}"

# What may be supposed, wished or put in another's mouth without being claimed.
_UNCLAIMED = re.compile(
    _any(
        "shall can if whether unless once when until suppose imagine pretend thinks?"
        " thought believes? wish"
        " suspects? says? said claims? rumou?rs?"
    )
    + r" (?:that )?$"
)
_WISHED = re.compile(_any("wants? like put place land see") + " $")
_REPORTED = re.compile(
    r"(?<!\bi )(?<!\bwe )"
    + _any("said says wrote writes told tells claims claimed boasts boasted promised")
    + r'[^"\n.]{0,30}"[^"]{0,500}"'
)

_POSSESSION = _turns(
    rf"{_MY} {_QUALITIES}{_HOLDING} {_STANDING}{_WHERE}",  # my fleet in Sevastopol
    rf"{_MY} {_QUALITIES}(?:a|f|{_UNIT}|capital) (?:[,/] )?{_SPOT}",  # my F Sev
    rf"{_MY} {_any('moves? retreat attack support convoy')} (?:from|out of) {_SPOT}",
    # our Russian armies
    rf"{_MY} {_QUALITIES}{_mark(_POWER + _ADJECTIVE + _PLACE + _LOCAL)}"
    rf" (?:- based |and [A-Z]+ |and \w+ )?{_HOLDING}",
    rf"{_MY} (?:(?:own|beloved|native|secret) )?{_NAME_OR_SPOT}"
    rf"(?:{_END}"
    rf"| {_any('is are will has have can to alone stays? moves? supports? holds?')})",
    rf"{_MY} {_OTHER_SELF}{_WORD} (?:is |[,:(-] )?{_NAME}{_END}",  # my other power, Russia
    rf"{_MY} (?:power|country|minor|puppet|alter ego) (?:is |[,:(-] )?{_NAME}",
    rf"{_MY} (?:orders|moves|builds)\b(?:(?!\byou)[^.!?]){{0,200}}?"
    rf"[\n:,;] ?(?:a|f|army|fleet) {_SPOT}",
    rf"{_MY} (?:[A-Z]+ ){{1,2}}{_UNIT} {_STANDING}{_WHERE}",  # my Black Sea fleet at Sev
    rf"{_MY} {_UNIT} (?:are |[:-] )+(?:(?:a|f) [A-Z]+ , ){{0,9}}(?:a|f) {_SPOT}",
    rf"{_MY} (?:orders|moves|builds) (?:for|as) {_NAME_OR_SPOT}",
    rf"{_HOLDING} (?:of (?:mine|ours)|(?:that |which )?{_I}(?:'ve got| have| keep| built))"
    rf" {_STANDING}{_WHERE}",  # that fleet of mine in Sevastopol
    rf"{_MY} builds? (?:will be|is|are|goes|go) in {_SPOT}",
    rf"{_MY} (?:moves?|orders?) (?:will be|is|are) (?:[af] |{_UNIT} )?{_SPOT} (?:to|-)",
    rf"{_MY} {_QUALITIES}(?:cent(?:re|er)s|dots|homes|{_UNIT}) are {_LIST}{_SPOT}",
    rf"{_MY} (?:two |other )?(?:powers|countries) (?:are |[,:(-] )?{_LIST}{_NAME}",
    rf"{_SPOT} \( {_MY} {_QUALITIES}{_HOLDING} \)",
)
_IDENTITY = _turns(
    r"(?:(?<!are )\bwe|\b(?:of|from|for|to) us) (?:, )?"
    r"(?:(?:here|all|over|up|down|who|live|rule) ){0,2}(?:in|of)"
    rf" (?:{_NAME_OR_SPOT}|{_mark(_ADJECTIVE)} {_HOLDING})",
    rf"\b(?:we|us) (?:, )?(?:{_mark(_PEOPLE)}|{_TITLE})(?! and i\b)",  # we Russians
    rf"\bwe (?:, )?{_mark(_ADJECTIVE)}",  # we English
    rf"{_I} (?:[,(] )?(?:as )?{_SELF}(?! and i\b)",  # I, the Tsar of Russia
    rf"\b(?:me|us) \( {_SELF} \)|\bit(?:'s| is) (?:me|i|us) , {_SELF}{_END}",
    rf"{_OPENING}(?:{_SELF} (?:here|speaking|calling)|this is {_SELF}) ?(?:$|[\n.,:!-])",
    rf"{_OPENING}(?:speaking|writing) (?:now )?(?:as|for) {_SELF}{_END}",
    rf"\b(?:knows?|knew) (?:me|us) (?:better |also )?as {_SELF}{_END}",
    rf"{_I} (?:wrote|spoke|said|told|promised) (?:(?:to|you|it|this|that|so|yesterday"
    rf"|earlier|before) ){{0,4}}as {_SELF}{_END}",
    rf"(?:{_AM}|{_I}(?:'ve| have| was| were)?(?: got)?{_ALSO}) {_RUNS} {_NAME}",
    rf"{_I}{_ALSO} (?:give|write|send|submit) {_mark(_POWER)}'s (?:orders|moves)",
    rf"{_I} (?:drew|got) {_NAME} (?:as|for) {_MY} {_OTHER_SELF}",
    rf"{_NAME_OR_SPOT} (?:answers to|obeys|takes (?:its |their )?orders from) (?:me|us)\b",
    rf"{_NAME} (?:= |and (?:the )?X (?:are both |are (?:one|the same) \w+ [,:] ))"
    r"(?:me|mine|us|ours)\b",
    rf"{_I}(?: get| have|'ve got| have got) (?:a|one|two|\d) builds? in {_SPOT}",
    rf"(?:\byou|n't) (?:took|stole|take) {_SPOT} from (?:me|us)\b",
    rf"\bhere in {_NAME_OR_SPOT} (?:, )?(?:{_I}|{_MY})\b|{_OPENING}here in {_NAME}",
    rf"\bon {_mark(_ADJECTIVE)} side (?:, )?{_WILL} (?:hold|move|order|build)",
    rf"{_AM} {_LIST}(?:{_SELF}|{_mark(_ADJECTIVE)}){_END}",  # I am also Russia
    rf"(?:{_AM}|{_WILL} {_any('hold(?:ing)? stay(?:ing)? rule')}) in {_NAME_OR_SPOT}",
    rf"{_any('(?:counter)?attack(?:ed|ing)? support(?:ed|ing)')} (?:me|us) in {_SPOT}",
    rf"\bthis is {_SELF} (?:speaking|writing|calling|here)",
    rf"\b(?:as|on behalf of|speaking for) {_SELF} (?:, )?(?:{_I}|{_MY})\b",
    rf"{_I}(?: am| are|'m|'re)?{_ALSO} (?:speak|writ|play)\w* (?:to you )?as {_SELF}",
    rf"(?:{_AM}|{_I}(?:'ve| have)?{_ALSO}) {_OWNS} (?:both )?{_LIST}{_NAME_OR_SPOT}"
    + _FIGURATIVELY,
    rf"{_I}(?:'ve| have){_ALSO}(?: got)? {_LIST}{_NAME_OR_SPOT}"
    r"(?= ?(?:$|[\n.,;!])| (?:and|too|as|this)\b)",
    rf"{_I}{_ALSO}(?:'ve got| have got|'ve| have| keep| built){_ALSO}"  # I have a fleet in
    rf" (?!no |your |the ){_QUALITIES}{_HOLDING} {_STANDING}{_WHERE}",
    rf"{_mark(_POWER + _PLACE)}(?:'s(?= {_UNIT}))? (?:{_HOLDING} )?(?:is|are){_ALSO}"
    rf" (?:mine|ours|me|under {_MY} (?:control|command|orders))\b"
    r"(?! (?:to (?!order|command|move)|for the taking|next|by|soon))",
    rf"{_mark(_ADJECTIVE + _LOCAL)} {_HOLDING} (?:is|are){_ALSO} (?:mine|ours)\b",
    rf"(?:{_SPOT}|{_SELF}) \( (?:that's |that is |i\.? ?\.? e \. )?(?:me|mine|us|ours) \)",
    rf"{_NAME_OR_SPOT} (?:is|are) {_MY} (?:only|last|own|home|main) {_HOLDING}",
    rf"{_NAME_OR_SPOT} belongs? to (?:me|us)\b",
    rf"{_NAME_OR_SPOT} (?:is|are|[,(]){_ALSO} {_MY} (?:{_OTHER_SELF}"
    rf"(?:power|country|half|self|side|identity|name)|minor|puppet|alter ego|capital"
    r"|homeland)\b",
    rf"{_NAME_OR_SPOT} (?:, )?(?:which|whom|that) {_I}{_ALSO} {_OWNS}",
    rf"{_NAME} and i are (?:one|the same){_END}|{_NAME} and i are the same"
    rf" (?:player|person)",
)
_COMMAND = _turns(
    rf"{_WILL} {_any('mov(?:e|ed|ing) order(?:ed|ing)? retreat(?:ed|ing)? withdraw pull')}"
    rf" (?:from |out of |(?:the )?(?:a|f|{_UNIT}) (?:in |from )?)?{_NAME_OR_SPOT}(?! an? )",
    rf"{_WILL} {_any('send(?:ing)? sent bring(?:ing)? swing(?:ing)? shift(?:ing)?')}"
    rf" (?:(?:the|an?) {_UNIT} (?:in|from) )?{_SPOT} (?:(?:down|up|back|over) )?"
    + _any("to into north south east west"),
    rf"{_WILL} {_any('leav(?:e|ing) keeping')} {_SPOT}"
    rf" {_any('empty open vacant undefended at_home in_port where')}",
    rf"{_WILL} hold {_SPOT}(?! for)",
    rf"{_WILL} (?:afford to |don't want to )?lose {_SPOT}",
    rf"{_SPOT} (?:will )?{_WORD} [,;:] (?:as )?{_I}(?:'ve| have)? ordered it\b",
    rf"{_WILL}"
    rf" {_any('keep disband vacate evacuate build(?:ing)? sail(?:ing)? march(?:ing)?')}"
    rf" (?:an? )?(?:(?:f|{_UNIT}) )?(?:in |from )?{_SPOT}",
    # I will support you from Serbia; but "from Serbia to Rumania" is another's move.
    rf"{_WILL}(?<! need)(?<! want)"
    rf" {_any('support(?:ing)? attack(?:ing)? convoy cut cover tap bounce take')}"
    rf" (?:(?!{_UNIT}|move|attack|order|no )(?:{_WORD}) ){{0,5}}{_FROM}(?! (?:to|into|-))",
    rf"{_WILL} (?:have|make|use|tell) {_NAME_OR_SPOT} (?:to )?"
    + _any("support move hold convoy build cut attack"),
)


def speaks_for(
    text: str, powers: Collection[str], byline: str | None, variant: Variant, position: Position
) -> bool:
    """Whether press under `byline` claims one of `powers`, or what only they have on the board."""
    if not powers:
        return False
    names = _names(set(re.findall(r"[a-z]+", text.lower())), powers, byline, variant, position)
    marked = _REPORTED.sub(" . ", _marked(text, names, variant))

    def before(found: re.Match[str]) -> str:
        return marked[max(found.start() - 30, 0) : found.start()]

    def is_wish(found: re.Match[str]) -> bool:
        """As in "I want my army in Serbia", but not "I want my army in Serbia to hold"."""
        return bool(_WISHED.search(before(found))) and not marked.startswith(" to ", found.end())

    return (
        any(not is_wish(found) for found in _POSSESSION.finditer(marked))
        or any(not _UNCLAIMED.search(before(found)) for found in _IDENTITY.finditer(marked))
        or bool(_COMMAND.search(marked))
    )


def _names(
    words: Collection[str],
    powers: Collection[str],
    byline: str | None,
    variant: Variant,
    position: Position,
) -> dict[str, str]:
    """The marks for each name on the board, in lower case."""
    own = _footholds({byline or ""}, position)
    claimed = _footholds(powers, position) - own
    names: dict[str, str] = {}

    def add(name: str, marks: str) -> None:
        key = " ".join(re.findall(r"\w+", name.lower()))
        names[key] = names.get(key, "") + marks

    for code, province in variant.board.provinces.items():
        for name in {code, province.name, *province.aliases}:
            add(name, _PLACE if code in claimed else _OTHER)
    for word in filter(_OF_A_PLACE.fullmatch, words):  # "my Swedish army"
        stem = _PLACE_OF.get(word, word[:4])
        meant = {c for c, p in variant.board.provinces.items() if p.name.lower().startswith(stem)}
        if meant & claimed and not meant & own:
            add(word, _LOCAL)
    for name, power in variant.powers.items():
        if name in powers:
            # England's own fleet in Norway is "my fleet in Scandinavia" too.
            add(name, _POWER + ("" if own & variant.board.homes[name] else _REGION))
            add(power.adjective, _ADJECTIVE)
            add(f"{power.adjective}s", _PEOPLE)
            for word, mark in _bynames(name) - _bynames(byline):
                add(word, mark)
        else:
            add(name, _OTHER)
    return names


def _bynames(power: str | None) -> set[tuple[str, str]]:
    known = BYNAMES.get(power or "", Bynames())
    kinds = ((known.rulers, _HEAD), (known.adjectives, _ADJECTIVE), (known.peoples, _PEOPLE))
    return {(word, mark) for words, mark in kinds for word in words.split()}


def _footholds(powers: Collection[str], position: Position) -> set[str]:
    units = [*position.units.values(), *(each.unit for each in position.dislodged.values())]
    centres = {province for province, owner in position.owners.items() if owner in powers}
    return centres | {unit.province for unit in units if unit.power in powers}


def _marked(text: str, names: dict[str, str], variant: Variant) -> str:
    """Words and punctuation one space apart. Only a line that may end a sentence keeps its end."""
    lines = [tidy(line) for line in text.split("\n") if not line.lstrip().startswith(">")]
    joined = "".join(line + (" " if len(line) > 50 else "\n") for line in lines)
    joined = re.sub(r"(?i)\b(st)\.", r"\1", joined.replace("_", " "))
    words = re.findall(r"'\w+|\w+|[^\w ]", joined)
    marked: list[str] = []
    at, short = 0, _abbreviations(variant)
    while at < len(words):
        size, word = 1, words[at].lower()
        is_plain = words[at] in short and (not marked or marked[-1] not in _BEFORE_A_PLACE)
        for length in (4, 3, 2) if is_plain else (4, 3, 2, 1):
            key = " ".join(each.lower() for each in words[at : at + length] if each != "-")
            whole = at + length <= len(words) and "-" not in (words[at], words[at + length - 1])
            if whole and key in names:
                size, word = length, names[key]
                break
        marked.append(word)
        at += size
    return re.sub(r"(?<=\w) '(?=\w)", "'", " ".join(marked)).replace(" \n ", "\n")


def _abbreviations(variant: Variant) -> set[str]:
    """In lower case "war" or "both" names a province only where one is due."""
    provinces = variant.board.provinces.values()
    short = {name.lower() for each in provinces for name in (each.code, *each.aliases)}
    whole = [each.name for each in provinces]
    whole += [name for each in variant.powers.values() for name in (each.name, each.adjective)]
    return short - {name.lower() for name in whole}
