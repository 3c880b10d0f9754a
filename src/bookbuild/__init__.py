"""Runs and checks the pages of the book."""
