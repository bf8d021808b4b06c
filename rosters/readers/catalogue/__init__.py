"""BSData catalogues, reduced to the few facts that the checks and the editor need."""
