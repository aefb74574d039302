"""How time and memory grow from a usual input to one ten times as large."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from harness import MissingError, report

GROWTH = 10

Work = TypeVar("Work")


@dataclass(frozen=True)
class Case(Generic[Work]):
    """Makes the inputs for a size, and says what to do with them. Work that has no size leaves out the rest."""

    work: Callable[[int], Work]
    unit: str = ""
    small: int = 1
    usual: int = 1

    @property
    def sizes(self) -> list[int]:
        return [self.small, self.usual, GROWTH * self.usual] if self.unit else [1]

    def report(self, name: str, costs: list[tuple[float, float]]) -> None:
        """Takes the seconds and peak megabytes at each size. The peer is linear growth, or with no size, a second."""
        seconds = [float(f"{time:.3g}") for time, _ in costs]
        megabytes = [round(memory) for _, memory in costs]
        figures: dict[str, object] = {"seconds": seconds, "megabytes": megabytes}
        peer = 1.0
        if self.unit:
            peer = GROWTH * seconds[1]
            figures |= {
                "sizes": f"{self.sizes} {self.unit}",
                "time_growth": round(seconds[2] / seconds[1], 1),
                "memory_growth": round(megabytes[2] / megabytes[1], 1),
            }
        report(name, seconds[-1], peer, "s", peer / seconds[-1], **figures)


def child_megabytes() -> float:
    """The most memory that this process's one running child has held so far."""
    children = Path("/proc/thread-self/children")
    if not children.exists():
        raise MissingError("only Linux tells the peak memory of a running process")
    status = Path("/proc", children.read_text().strip(), "status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024
