"""Another name for `verifygen.runtime.model`, under which programs written for verifygen 0.1 import it."""

import sys

from verifygen.runtime import model

sys.modules[__name__] = model
