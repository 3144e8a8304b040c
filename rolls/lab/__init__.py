"""The questions that the odds lab answers. Every figure is counted, none sampled."""
