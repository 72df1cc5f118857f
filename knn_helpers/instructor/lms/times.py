"""Times as an LMS writes them, in the instructor's language."""

import functools
import re
import unicodedata
from datetime import datetime

CLOCK = re.compile(r"(?<![\d.:])(\d\d?)[:h.](\d\d)(:\d\d)?(?![\d.:])")
_LONGEST_HALF_OF_DAY = 7  # letters in any language's "PM"; a longer word is part of a sentence


def _readings(text: str) -> set[datetime]:
    import dateparser  # slow to load, and most commands read no time

    if re.match(r"\D*\d{4}", text):
        orders = ["YMD"]
    else:
        orders = ["DMY", "MDY"] if re.search(r"\d\W+\d+\W+\d{4}", text) else ["DMY"]
    settings = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    times = (dateparser.parse(text, settings=settings | {"DATE_ORDER": o}) for o in orders)
    return {time.replace(tzinfo=None) for time in times if time}


@functools.cache
def read_time(text: str) -> datetime:
    """The time in `text`, which may be a sentence like "Extension granted until: ...".

    Raises ValueError unless it can mean one time only: 01/02/2026 can mean two.
    """
    text = unicodedata.normalize("NFKC", text).strip()
    if re.match(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d(?!\s*[^\W\dZ])", text):
        return datetime.fromisoformat(text)
    clocks = list(CLOCK.finditer(text))
    if not clocks or not re.search(r"\d{4}", day := text[: clocks[-1].start()]):
        raise ValueError(text)
    after = re.sub(r"\.\s?", "", text[clocks[-1].end() :]).split()[:1]  # "p. m." is "pm"
    clock = [clocks[-1].expand(r"\1:\2\3"), *(w for w in after if len(w) <= _LONGEST_HALF_OF_DAY)]
    words = day.replace(":", " ").split()
    for start, word in enumerate(words):
        times = _readings(" ".join([*words[start:], *clock]))
        if times or re.search(r"\d", word):
            break
    if len(times) != 1:
        raise ValueError(text)
    return times.pop()
