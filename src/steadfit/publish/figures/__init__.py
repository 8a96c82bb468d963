"""The figures that a panel or a sweep gets by itself. Each is a script, as in a study."""
