"""The `sms` tokenizer's rules, for one message.

Exported modules run this file on MicroPython, so it keeps to what that has, plus `translate` and `isascii`.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Mapping
    from typing import Any

# No word holds an angle bracket, so no message can spell these out.
LINK = "<link>"
DISGUISED = "<disguised>"
SPACED = "<spaced>"

LONGEST_WORD = 40
_LEAST_SPACED = 6  # Fewer single letters can be honest: "u r a star", "A.S.A.P."

_loaded: Any = None


def _table(upper: bytes, lower: bytes, digits: bytes, rest: bytes, special: bytes = b"") -> bytes:
    """A table for `translate`. `special` is pairs of a byte and what it becomes."""
    table = bytearray(rest[:48] + digits + rest[58:65] + upper + rest[91:97] + lower + rest[123:])
    for at in range(0, len(special), 2):
        table[special[at]] = special[at + 1]
    return bytes(table)


_ALL = bytes(range(256))
_A = b"a" * 26
# Every digit is 0: a number's length says much, its value little, and no phone number enters a model.
WORDS = _table(_ALL[97:123], _ALL[97:123], b"0" * 10, b" " * 128 + _ALL[128:], b"$$")
# A letter is "a", what can pass for one is "3", other digits are "0", and what is not ASCII is "u".
OUTLINE = _table(_A, _A, b"3303330300", b" " * 128 + b"u" * 128, b"@3$3''")
SHAPES = _table(b"X" * 26, b"_" * 26, b"#" * 10, b" " * 33 + _ALL[33:123] + b"(!)-" + b" " * 129, b"`'")
_LATER_BYTES = _ALL[128:192]
_LETTERS_FOR = {48: "o", 49: "i", 51: "e", 52: "a", 53: "s", 55: "t", 64: "a", 36: "s", 33: "i"}
_ENTITIES = {"lt": "<", "gt": ">", "quot": '"', "apos": "'", "rsquo": "'", "nbsp": " ", "pound": "£"}
_SILENT = b"'" + _ALL[1:9] + _ALL[14:32] + _ALL[127:128]  # These do not end a word.


def analyse(text: str, shapes: bool = False) -> tuple[list[str], list[str], str]:
    """A message's words, its markers, and if asked for, the shapes of its words between spaces."""
    markers = []
    if "&" in text:
        text = _unescape(text)
    plain = text.isascii()
    if not plain:
        scripts = beyond_ascii()
        text, disguised = scripts.fold(text)
        if disguised:
            markers.append(DISGUISED)
    text = " " + text + " "
    outline = _outline(text)
    spaced = " a a a " in outline or (not plain and " u u u " in outline)
    scattered = spaced or "  a  " in outline
    if spaced:
        text = _rejoin(text, outline, markers)
        outline = _outline(text)
    if "a3" in outline and ("aa3" in outline or "a3a" in outline or "a33" in outline):
        text = _read_leet(text, markers)
    if "/" in text and _has_link(text):
        markers.append(LINK)
    data = text.encode()
    words = spell(data, WORDS).split() if plain else scripts.split(spell(data, WORDS))
    if scattered:
        words = _gather(words, markers)
    return words, markers, data.translate(SHAPES).decode() if shapes else ""


def beyond_ascii() -> Any:
    """The rules beyond ASCII, whose tables load on first use. An import statement each time would be slow."""
    global _loaded
    if not _loaded:
        from . import scripts as _loaded
    return _loaded


def spell(data: bytes, table: bytes) -> str:
    return data.translate(table, _SILENT).decode().replace("$", " $ ")


def pairs(words: list[str]) -> list[str]:
    return list(map(" ".join, zip(["^"] + words, words + ["^"]))) if words else []  # noqa: RUF005


def is_word(token: str) -> bool:
    """Whether `token` is a word with parts."""
    return 3 < len(token) <= LONGEST_WORD and (token[0] > "_" or token[0] == "0") and " " not in token


def parts(word: str) -> list[str]:
    """Runs of four characters, through which a model judges a word that it has not seen."""
    word = "_" + word + "_"
    return list({"~ " + word[start : start + 4] for start in range(len(word) - 3)})


def unglue(words: list[str], known: Container[str], text: str) -> bool:
    """Break up long unknown words that were rejoined: evenly spaced letters hide where words end.

    Changes `words`, and returns whether there were any such.
    """
    typed = set(text.encode("utf-8", "ignore").translate(WORDS, _SILENT).split())
    found = []
    glued = False
    for word in words:
        if len(word) < _LEAST_SPACED or word in known or word.encode() in typed:
            found.append(word)
            continue
        glued = True
        start = 0
        while start < len(word):
            end = min(start + 12, len(word))
            while end > start + 1 and word[start:end] not in known:
                end -= 1
            if end > start + 1:
                found.append(word[start:end])
            start = end
    words[:] = found
    return glued


def spammiest(words: list[str], weights: Mapping[str, int]) -> list[str]:
    """The run of words with the greatest sum of weights, which no padding around it can change."""
    get = weights.get
    best = total = start = end = first = last = 0
    for word in words:
        end += 1  # noqa: SIM113 (faster than enumerate)
        total += get(word, 0)
        if total <= 0:
            total = 0
            start = end
        elif total > best:
            best, first, last = total, start, end
    return words[first:last]


def _unescape(text: str) -> str:
    pieces = text.replace("&amp;", "&").split("&")
    for at in range(1, len(pieces)):
        name, semicolon, rest = pieces[at].partition(";")
        char = _ENTITIES.get(name) or _numbered(name.lower())
        pieces[at] = char + rest if semicolon and char else "&" + pieces[at]
    return "".join(pieces)


def _numbered(name: str) -> str:
    base = 16 if name[:2] == "#x" else 10
    digits = name[base // 8 :]
    if name[:1] != "#" or not 0 < len(digits) < 8 or digits.strip("0123456789abcdef"[:base]):
        return ""
    code = int(digits, base)
    return chr(code) if code < 0xD800 or 0xDFFF < code < 0x110000 else " "


def _outline(text: str) -> str:
    """One character of OUTLINE for each of `text`."""
    return text.encode().translate(OUTLINE, _LATER_BYTES).decode()


def _rejoin(text: str, outline: str, markers: list[str]) -> str:
    """Close up `w i n` and `w.i.n`, at whatever stands between three single letters in a row."""
    cells = outline.replace("u", "a").replace("3", "a").replace("0", "a")
    gaps = []
    at = cells.find(" a a ")
    while at >= 0:
        gaps.append(at + 2)
        at = cells.find(" a a ", at + 2)
    spacers = set()
    letters = []
    for before, gap in zip(gaps, gaps[1:]):
        # Dates, scores and versions are no disguise.
        if gap == before + 2 and text[gap] == text[before] and text[gap - 1] > "9":
            spacers.add(text[gap])
            letters.append(text[gap - 1])
    if len(set(letters)) > 2:  # These are the inner letters. Neither "x x x x x" nor "A.S.A.P." has three.
        markers.append(SPACED)
    cuts = [-1] + [gap for gap in gaps if text[gap] in spacers] + [len(text)]
    return "".join([text[start + 1 : end] for start, end in zip(cuts, cuts[1:])])


def _gather(words: list[str], markers: list[str]) -> list[str]:
    """Join long runs of single letters that `_rejoin` left, whatever stood between them."""
    found: list[str] = []
    singles = []
    for word in words + ["  "]:  # noqa: RUF005
        if len(word) == 1:
            singles.append(word)
            continue
        run = "".join([single for single in singles if single <= "z" and single != "$"])
        if len(run) >= _LEAST_SPACED and len(set(run)) > 3:
            singles = [run] + [single for single in singles if single not in run]
            if SPACED not in markers:
                markers.append(SPACED)
        found += singles
        found.append(word)
        singles = []
    return found[:-1]


def _read_leet(text: str, markers: list[str]) -> str:
    """Read `fr3e` as `free`. Only a sign between letters is proof: `fr33` could be a code like `rs50`."""
    chunks = text.split(" ")
    doubtful = []
    proven = False
    for at, chunk in enumerate(chunks):
        if chunk.isalpha() or "/" in chunk or ("@" in chunk and "." in chunk.rstrip(".")):
            continue  # A plain word or an address hides nothing.
        signs = _outline(chunk)
        if "3" not in signs or "a" not in signs or "0" in signs or "3333" in signs:
            continue
        if "a3a" in signs or "a33a" in signs or "a333a" in signs:
            chunks[at] = _as_letters(chunk)
            proven = True
        elif signs[:2] != "33":
            doubtful.append((at, "aa3" in signs and "333" not in signs))
    for at, likely in doubtful:
        if proven:
            chunks[at] = _as_letters(chunks[at])
        elif likely:
            chunks[at] += " " + _as_letters(chunks[at])
    if proven and DISGUISED not in markers:
        markers.append(DISGUISED)
    return " ".join(chunks)


def _as_letters(chunk: str) -> str:
    word = chunk.rstrip("!")
    tail = chunk[len(word) :]
    word = word.replace("11", "ll")
    for vowel in "aAoO40":  # An i seldom stands before these.
        word = word.replace("1" + vowel, "l" + vowel)
    return word.translate(_LETTERS_FOR) + tail


def _has_link(text: str) -> bool:
    """Whether a slash follows a scheme, or the end of a host such as `.com`."""
    for before in text.split("/")[:-1]:
        _, dot, ending = before[-8:].rpartition(".")
        if before[-2:] in ("p:", "s:", "P:", "S:") or (dot and _outline(ending) == "a" * max(2, len(ending))):
            return True
    return False
