"""Takes home folders and the host name out of whatever is stored or published."""

import os
import re
import socket
from typing import Any, TypeVar

from pydantic import BaseModel

Model = TypeVar("Model", bound=BaseModel)

# A host may be called "debian" or "mimalloc", so only text that came from the user or from a
# measured program is searched for its name.
_FREE_TEXT_FIELDS = {"command", "detail", "disqualified", "environment", "notes"}


def anonymised(record: Model) -> Model:
    """Returns a copy with ~ for each home folder and HOST for this machine's name."""
    own_home = os.path.expanduser("~").rstrip("/")
    homes = [re.escape(own_home)] if own_home else []
    homes += [r"(?:/var)?/home/[\w.@-]+", "/root"]
    # A path starts a word, or follows a one-letter option such as -I.
    home = re.compile(rf"(?:(?<![\w.~])|(?<=-[A-Za-z]))(?:{'|'.join(homes)})(?![\w.-])")
    host_name = re.escape(socket.gethostname().partition(".")[0] or "localhost")
    host = re.compile(rf"(?<![\w.-])(?!localhost\b){host_name}(?:\.[\w-]+)*(?![\w-])")

    def scrub(value: Any, free_text: bool) -> Any:
        if isinstance(value, str):
            text = home.sub("~", value)
            return host.sub("HOST", text) if free_text else text
        if isinstance(value, list):
            return [scrub(item, free_text) for item in value]
        if isinstance(value, dict):
            return {key: scrub(item, free_text) for key, item in value.items()}
        if isinstance(value, BaseModel):
            # Samples are most of a run and hold only numbers.
            return value.copy(update={name: scrub(item, name in _FREE_TEXT_FIELDS)
                                      for name, item in vars(value).items() if name != "samples"})
        return value

    copy: Model = scrub(record, False)
    return copy
