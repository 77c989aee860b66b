"""Where training meets the sandbox: the operator's job, its mistakes, and its ghost hands."""
