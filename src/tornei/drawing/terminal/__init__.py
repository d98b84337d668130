"""The views in characters, readable without colour."""
