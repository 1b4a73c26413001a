"""Credit search, the original Solvitaire's method."""

from itertools import count

from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import Search

MORE_CREDIT = 30


def credit_search(job: Job, encoded: EncodedDeal, first_credit: int) -> Search:
    """Depth-first attempts, each on an empty table and with more credit than the last.

    An attempt that never runs out of credit is a complete search.
    """
    for credit in count(first_credit + job.seed % MORE_CREDIT, MORE_CREDIT):
        yield from depth_first(job, encoded, credit=credit, noise=64 if job.seed else 0)
