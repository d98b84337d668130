"""Each view turns what it shows into a poster."""
