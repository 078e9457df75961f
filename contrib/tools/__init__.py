"""The code behind ra2ise-measure and ra2ise-compare."""
