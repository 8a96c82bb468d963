"""One model of the clean rows a file: ``draw(rng, n, p, **options) -> Sample``."""
