"""The grid: what it shows, how it is drawn, and its panel."""
