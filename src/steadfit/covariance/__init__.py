"""The location and covariance of the bulk of a table. `fitting.fit` is the algorithm.

Other packages use only the names below. Inside this one, the rows of the table are columns.
"""

from steadfit.covariance.bulk import Bulk as Bulk
from steadfit.covariance.cells import view as view
from steadfit.covariance.conditional import Conditional as Conditional
from steadfit.covariance.em import moments as moments
from steadfit.covariance.fitting import Covariance as Covariance
from steadfit.covariance.fitting import fit as fit
from steadfit.covariance.gaussian import Gaussian as Gaussian
from steadfit.covariance.gaussian import log_density as log_density
from steadfit.covariance.proposals import Ingredients as Ingredients
from steadfit.covariance.proposals import humps as humps
from steadfit.covariance.tuning import MOST_COLUMNS as MOST_COLUMNS
