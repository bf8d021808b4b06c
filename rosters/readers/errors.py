"""The two ways in which a file fails to become a roster."""

from typing import Literal

from rulepacks.errors import Refusal


class Unreadable(Refusal):
    """The file is empty, broken or past a limit."""


class Unrecognised(Unreadable):
    """Sound text, a photo or a PDF that no reader understands, but that a judge can."""

    def __init__(
        self,
        message: str,
        *,
        kind: Literal["text", "image", "pdf"] = "text",
        text: str = "",
        media_type: str = "text/plain",
    ) -> None:
        super().__init__(message)
        self.kind = kind
        self.text = text
        self.media_type = media_type
