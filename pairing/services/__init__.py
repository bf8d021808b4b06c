"""Every write that forms a stage, draws a round or changes a draft."""
