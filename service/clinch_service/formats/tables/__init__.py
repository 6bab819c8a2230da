"""Standings, crosstables and pairing sheets as text, CSV, TSV, workbooks or HTML.

Each source is first cut into lines of cells. One reader then finds the tables in those lines.
"""
