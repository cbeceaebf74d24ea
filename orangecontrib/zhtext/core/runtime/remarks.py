"""What a computation tells the user beside its result."""

from dataclasses import dataclass, field


@dataclass
class Remarks:
    notes: list[str] = field(default_factory=list)
    """What was done for the user, such as a cap on the vocabulary."""

    warnings: list[str] = field(default_factory=list)
    """Reasons to doubt the result."""

    def __add__(self, other: "Remarks") -> "Remarks":
        return Remarks(self.notes + other.notes, self.warnings + other.warnings)
