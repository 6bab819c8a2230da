"""From a report to those who are watching."""
