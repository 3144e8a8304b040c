"""The campaign that `demo` makes."""
