"""Plots as inline SVG that takes its colours and its font from the page."""

import io
import math
import re
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, LogLocator, NullLocator

from srgen.bench.measurements import FROZEN, Timing

# matplotlib writes only literal colours, so it is given stand-ins for the page's CSS variables.
_VARIABLES = ("ink", "muted", "line", "static_runtime", "interpreter", "eager", FROZEN)
_COLOURS = {name: f"#0101{number:02x}" for number, name in enumerate(_VARIABLES)}
_MARKERS = {"eager": "D", FROZEN: "^", "interpreter": "s", "static_runtime": "o"}
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "srgen",  # the same results give the same page
    "text.parse_math": False,
    "font.size": 9,
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.labelcolor": _COLOURS["muted"],
    "grid.color": _COLOURS["line"],
    "lines.linestyle": "none",
    "lines.markersize": 5,
    "lines.markeredgewidth": 0,
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
    **{f"{axis}tick.major.size": 0 for axis in "xy"},
    **{f"{axis}tick.labelcolor": _COLOURS["ink"] for axis in "xy"},
}
_WIDTH = 4.2  # inches: legible on a phone, and three abreast on a desktop
_LONGEST_LINE = 28


class SpeedUp(NamedTuple):
    name: str
    over: dict[str, float]  # by executor


def speedup_plot(rows: Sequence[SpeedUp]) -> str:
    names = [textwrap.fill(row.name, _LONGEST_LINE, max_lines=4, placeholder="…") for row in rows]
    lines = max(name.count("\n") for name in names) + 1
    with _axes(height=0.6 + (0.08 + 0.14 * lines) * len(rows)) as axes:
        for executor, marker in _MARKERS.items():
            ratios = [row.over.get(executor, math.nan) for row in rows]
            axes.plot(ratios, range(len(rows)), marker, color=_COLOURS[executor])
        axes.axvline(1, color=_COLOURS["muted"], linestyle="-", linewidth=1, zorder=1)
        axes.set_yticks(range(len(rows)), names)
        axes.set_ylim(len(rows) - 0.5, -0.5)
        every = [ratio for row in rows for ratio in row.over.values()]
        axes.set_xscale("log", base=2)
        axes.set_xlim(min(0.5, *every) / 1.15, max(2, *every) * 1.15)
        axes.xaxis.set_major_locator(LogLocator(base=2, numticks=6))
        axes.xaxis.set_major_formatter("{x:g}x")
        axes.xaxis.set_minor_locator(NullLocator())
        axes.set_xlabel("speed-up")
        return _svg(axes)


def size_plot(timings: Sequence[Timing]) -> str:
    sizes = [max(timing.elements, 1) for timing in timings]
    with _axes(height=2.8) as axes:
        for executor, marker in _MARKERS.items():
            samples = [timing.samples.get(executor) for timing in timings]
            times = [one.median if one else math.nan for one in samples]
            costs = [time / size for time, size in zip(times, sizes, strict=True)]
            axes.loglog(sizes, costs, marker, color=_COLOURS[executor], alpha=0.85)
        for axis in (axes.xaxis, axes.yaxis):
            _log_ticks(axis)
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.yaxis.set_major_formatter("{x:g}")
        axes.set(xlabel="elements", ylabel="ns per element")
        return _svg(axes)


def _log_ticks(axis: Axis) -> None:
    low, high = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 200 * low else (1,)))
    axis.set_minor_locator(NullLocator())


@contextmanager
def _axes(height: float) -> Iterator[Axes]:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text
        yield Figure((_WIDTH, height), layout="constrained").subplots()


def _svg(axes: Axes) -> str:
    figure = axes.get_figure(root=True)
    assert figure
    text = io.StringIO()
    no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure.savefig(text, format="svg", transparent=True, metadata=no_metadata)
    svg = text.getvalue()
    svg = re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])  # each plot has the same ids
    for name, colour in _COLOURS.items():
        svg = svg.replace(colour, f"var(--{name})")
    return svg
