"""Set-up shared by the tests and the library's doctests."""

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import settings

import miwake as mw

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _doctest_names_and_clean_figures(doctest_namespace):
    doctest_namespace.update(mw=mw, np=np)
    yield
    plt.close("all")
