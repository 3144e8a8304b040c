"""Distributions side by side, as the rows of a table and the points of a chart."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from charforge.web.views.lab.figures import band_name
from charforge.web.views.lab.plots import Plot, plot_chances
from rolls.i18n import _, gettext_noop
from rolls.lab.bins import Bin, bands_for
from rolls.odds import Distribution


class Measure(NamedTuple):
    """A chance that can be asked of a band, and the totals in it that the answer is about."""

    slug: str
    name: str
    about: Callable[[Bin], Bin]
    chance: Callable[[Distribution, Bin], Fraction]


def _first(band: Bin) -> Bin:
    return band._replace(high=band.low)


def _last(band: Bin) -> Bin:
    return band._replace(low=band.high)


EXACTLY = Measure(
    "exactly",
    gettext_noop("Exactly"),
    lambda band: band,
    lambda odds, of: odds.between(of.low, of.high),
)
AT_LEAST = Measure(
    "at least", gettext_noop("At least"), _first, lambda odds, of: odds.at_least(of.low)
)
AT_MOST = Measure("at most", gettext_noop("At most"), _last, lambda odds, of: odds.at_most(of.high))
OVER = Measure("over", gettext_noop("Over"), _last, lambda odds, of: odds.at_least(of.high + 1))


class Spread(NamedTuple):
    """`rows` has a chance for each of the plot's series."""

    slug: str
    measure: str
    plot: Plot
    rows: list[tuple[str, list[Fraction]]]
    grouped: bool
    trimmed: bool


def spreads(compared: Mapping[str, Distribution], *measures: Measure) -> list[Spread]:
    bands = bands_for(compared.values())
    return [_spread(compared, bands, measure) for measure in measures]


def _spread(compared: Mapping[str, Distribution], bands: list[Bin], measure: Measure) -> Spread:
    rows = [
        (band, [measure.chance(odds, band) for odds in compared.values()])
        for band in map(measure.about, bands)
    ]
    charted = [(band, chances) for band, chances in rows if not band.is_tail]
    series = {
        name: [
            ((band.low + band.high) / 2, chances[column])
            for band, chances in charted
            # A line joins the totals that its dice can make, and skips those of the others.
            if chances[column] or measure is not EXACTLY
        ]
        for column, name in enumerate(compared)
    }
    return Spread(
        measure.slug,
        _(measure.name),
        plot_chances(series),
        [(band_name(band), chances) for band, chances in rows],
        grouped=any(band.low < band.high for band, _chances in charted),
        trimmed=len(charted) < len(rows),
    )
