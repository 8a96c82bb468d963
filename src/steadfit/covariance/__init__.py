"""The location and covariance of the bulk of a table. `fitting.fit` is the algorithm.

Other packages use only the names below. Inside this one, the rows of the table are columns.
"""

from steadfit.covariance.bulk import Bulk as Bulk
from steadfit.covariance.fitting import Covariance as Covariance
from steadfit.covariance.fitting import fit as fit
from steadfit.covariance.proposals import Ingredients as Ingredients
