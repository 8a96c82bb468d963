"""Robust location and scatter by adversarial fits with spline discriminators."""
